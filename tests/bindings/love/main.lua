-- Plays the examples in LÖVE, with its keyboard and its clock replaced. `run` lays out the folder.
local claims = require "claims"
local ht = require "hangtime"
local that, equal, near, has = claims.that, claims.equal, claims.near, claims.has

local source = love.filesystem.getSource()
local archived = source:match("%.love$")
local canvas = love.graphics.newCanvas(960, 600)
local held = {}

function love.keyboard.isDown(...) return held[...] or false end

local function hold(frames, keys)
    held = {}
    for key in keys:gmatch("%a+") do held[key] = true end
    for _ = 1, frames do love.update(1 / 60) end
end

---Draws a frame. Gives its pixels, and the last text in it.
local function picture()
    local text, printf = nil, love.graphics.printf
    function love.graphics.printf(words, ...)
        text = words
        printf(words, ...)
    end
    love.graphics.setColor(1, 1, 1)
    canvas:renderTo(function()
        love.graphics.clear()
        love.draw()
    end)
    love.graphics.printf = printf
    return canvas:newImageData(), text
end

---As an editor would: the game's own file if it can be reached, or else the one in the save folder.
local function edit_tuning(text)
    local folder = archived and love.filesystem.getSaveDirectory() or source
    local file = assert(io.open(folder .. "/tuning.toml", "w"))
    file:write(text)
    file:close()
    hold(90, "")
end

that("a level and its tileset come through love.filesystem, with images that LÖVE can open", function()
    local level = assert(ht.loadLevel("levels/1-stop-and-go.tmx", { art = true }))
    local quad = level:look(level:rooms()[1].bounds)[1]
    assert(love.graphics.newImage(quad.image):getWidth() >= quad.source.max.x)
    has(select(2, ht.loadLevel("levels/none.tmx")), "none.tmx")
end)

that("saves and replays go to the save folder, and come back", function()
    local game = ht.newGame(assert(ht.loadLevel("level.txt")), ht.newTuning())
    local state, loaded = game:newState(), game:newState()
    local recorder = state:newRecorder()
    for _, input in ipairs(assert(ht.parseScript("20 right"))) do recorder:step(input) end
    assert(state:save("first.save") and recorder:save("runs/first.replay"))
    equal(love.filesystem.getRealDirectory("first.save"), love.filesystem.getSaveDirectory())
    assert(loaded:load("first.save"))
    equal(loaded:hash(), state:hash())
    equal(assert(game:loadReplay("runs/first.replay")):status().lastTick, 20)
    has(select(2, loaded:load("level.txt")), "level.txt")
    has(select(2, loaded:load("none.save")), "none.save")
end)

that("a tuning that is saved later is found by a watch", function()
    local watcher, editor = ht.newTuning(), ht.newTuning()
    assert(watcher:watch("later.toml"))
    editor:set("jump.height", 7)
    assert(editor:save("later.toml"))
    for _ = 1, 4 do watcher:poll(1) end
    equal(watcher:get("jump.height"), 7)
    equal(love.filesystem.getRealDirectory("later.toml") == source, not archived)
end)

that("the moth glides over the thorns to the lamp, and says so", function()
    require "moth"
    hold(1, "")
    local pixels, text = picture()
    has(text, "Arrows run")
    near(pixels:getPixel(112, 385), 1, 0.02) -- Its pale body.
    for frames, keys in love.filesystem.read("route.txt"):gmatch("(%d+)([%a ]*)") do
        hold(tonumber(frames), keys)
    end
    has(select(2, picture()), "You reached the lamp")
end)

that("a bad edit of the tuning is shown until it is mended", function()
    edit_tuning("[glide]\nfall_speed = 2,5\n")
    has(select(2, picture()), "decimal comma")
    edit_tuning("[jump]\nheight = 3\n")
    has(select(2, picture()), "You reached the lamp")
end)

that("the first jump rises as many pixels as the file says, before and after an edit", function()
    require "first_jump"
    local function top()
        local pixels = picture()
        for y = 0, 599 do
            if pixels:getPixel(400, y) > 0.5 then return y end
        end
    end
    local function rise()
        hold(60, "")
        local ground = top()
        hold(25, "space") -- To the apex, in 0.4 s.
        return ground - top()
    end
    near(rise(), 3 * 40, 1)
    edit_tuning("[jump]\nheight = 5.5\n")
    near(rise(), 5.5 * 40, 1)
end)

os.exit(claims.run())
