-- Moth: fetch the key, glide over the thorns, and reach the lamp. `./dev example love` runs it.
local art = require "art"
local ht = require "hangtime"

local TILE = 45 -- Pixels.

local tuning = ht.newTuning()
tuning:addMove(require "glide")
local _, problem = tuning:watch("tuning.toml")

local game = ht.newGame(assert(ht.loadLevel("level.txt")), tuning)
local state = game:newState()
local hero = state:character()
local clock, latch, juice = ht.newClock(), ht.newLatch(), ht.newJuice(tuning)
local camera = ht.newCamera(tuning, love.graphics.getWidth() / TILE, love.graphics.getHeight() / TILE)
local sprite, things = juice:advance(clock, 0), {}

---@type table<ht.EventType, fun(event: ht.Event)>
local effects = {
    land = function(event) juice:land(event.strength) end,
    stomp = function() camera:impact(clock, { name = "light_hit" }) end,
    die = function() camera:impact(clock, { name = "heavy_hit", juice = juice }) end,
    respawn = function() camera:cut() end,
}

local function read_keys()
    local down = love.keyboard.isDown
    latch:feed {
        left = down("left", "a"), right = down("right", "d"), down = down("down", "s"),
        jump = down("space", "z"),
    }
end

function love.keypressed(key)
    if key == "escape" then love.event.quit() end
    if key == "r" then
        state:copyFrom(game:newState())
        camera:cut()
    end
    -- A tap that is over before the next frame still counts.
    if key == "space" or key == "z" then latch:feed { jump = true } end
end

function love.update(dt)
    local reloaded, refusal = tuning:poll(dt)
    if reloaded or refusal then problem = refusal end
    read_keys()
    for _ in clock:ticks(dt) do
        for _, event in ipairs(state:step(latch:take())) do
            if effects[event.type] then effects[event.type](event) end
        end
    end
    camera:follow(clock, hero)
    sprite = juice:advance(clock, hero:pose().velocity.y)
end

function love.draw()
    local g = love.graphics
    local view, alpha = camera:view(), clock:time().alpha
    g.clear(0.07, 0.08, 0.16)
    g.push()
    g.translate(g.getWidth() / 2, g.getHeight() / 2)
    g.scale(TILE, -TILE)
    g.rotate(-math.rad(view.angle))
    g.translate(-view.center.x, -view.center.y)
    g.setLineStyle("rough")
    g.setLineWidth(0.07)
    for _, thing in ipairs(state:look(view.box, alpha, things)) do art.thing(thing) end
    local pose = hero:pose(alpha)
    if pose.alive then art.moth(pose, sprite, hero:isDoing("glide")) end
    g.pop()

    g.setColor(1, 1, 1)
    local help = "Arrows run. Space jumps, and glides if held. R restarts. Edit tuning.toml as you play."
    g.printf(problem or pose.finished and "You reached the lamp! R plays again." or help, 60, 14, 840)
end
