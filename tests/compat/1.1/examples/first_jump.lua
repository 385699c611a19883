-- A first jump in LÖVE. Save it as main.lua, beside hangtime.lua and the library.
local ht = require "hangtime"

local tuning, clock, latch = ht.newTuning(), ht.newClock(), ht.newLatch()
local world = ht.newWorld { "####################" }
local hero = ht.newCharacter(tuning, 10, 1)
assert(tuning:watch("tuning.toml"))

function love.update(dt)
    local _, problem = tuning:poll(dt)
    if problem then print(problem) end
    local down = love.keyboard.isDown
    latch:feed { left = down "left", right = down "right", jump = down "space" }
    for _ in clock:ticks(dt) do hero:step(world, latch:take()) end
end

function love.draw()
    local feet = hero:pose(clock:time().alpha).position -- Tiles with y up, at 40 pixels each.
    love.graphics.rectangle("fill", 0, 560, 800, 40)
    love.graphics.rectangle("fill", feet.x * 40 - 15, 560 - feet.y * 40, 30, 40)
end
