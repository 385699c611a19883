-- Plays the examples in LÖVE, with its keyboard and its clock replaced. The moth is in moth.lua.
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
    local text, printf = "", love.graphics.printf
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

local function says(words) return select(2, picture()):find(words, 1, true) end

require "moth"
hold(1, "")
assert(says "Arrows run", "the moth does not start with its help")
for frames, keys in love.filesystem.read("route.txt"):gmatch("(%d+)([%a ]*)") do
    hold(tonumber(frames), keys)
end
assert(says "You reached the lamp", "the moth does not reach the lamp")

local function top()
    local pixels = picture()
    for y = 0, 599 do
        if pixels:getPixel(400, y) > 0.5 then return y end
    end
end

require "first_jump"
local file = assert(io.open(love.filesystem.getSource() .. "/tuning.toml", "w"))
file:write("[jump]\nheight = 5.5\n")
file:close()
hold(150, "")
local ground = top()
hold(25, "space") -- To the apex, in 0.4 s.
assert(math.abs(ground - top() - 5.5 * 40) <= 1, "the first jump is not as high as typed")
os.exit(0)
