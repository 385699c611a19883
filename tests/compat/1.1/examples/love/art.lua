-- Draws the level and the moth, in tiles with y up.
local g = love.graphics
local art = {}

local colors = {
    solid = { 0.20, 0.23, 0.38 }, one_way = { 0.55, 0.50, 0.68 }, hazard = { 0.93, 0.36, 0.42 },
    door = { 0.85, 0.62, 0.25 }, key = { 1, 0.80, 0.30 }, pickup = { 0.62, 0.95, 0.80 },
    walker = { 0.80, 0.42, 0.66 }, goal = { 1, 0.93, 0.62 }, checkpoint = { 0.45, 0.65, 0.90 },
}

---How to draw each kind of thing that is more than its outline, about the middle of its foot.
---@type table<ht.ThingKind, fun(width: number, height: number, thing: ht.Thing)>
local shapes = {
    one_way = function(width, height) g.rectangle("fill", -width / 2, height - 0.2, width, 0.2) end,
    hazard = function()
        g.polygon("fill", -0.5, 0, -0.25, 0.9, 0, 0)
        g.polygon("fill", 0, 0, 0.25, 0.9, 0.5, 0)
    end,
    pickup = function() g.polygon("fill", 0, 0.2, 0.22, 0.5, 0, 0.8, -0.22, 0.5) end,
    key = function()
        g.circle("line", 0, 0.7, 0.17, 16)
        g.line(0, 0.53, 0, 0.1, 0.22, 0.1)
    end,
    door = function(width, height, door)
        g.rectangle(door.on and "line" or "fill", -width / 2 + 0.1, 0, width - 0.2, height)
    end,
    checkpoint = function(_, height)
        g.line(0, 0, 0, height)
        g.polygon("fill", 0, height, 0.7, height - 0.25, 0, height - 0.5)
    end,
    walker = function(width, height, walker)
        g.arc("fill", 0, 0, walker.on and height / 2 or width * 0.7, 0, math.pi, 16)
        g.setColor(1, 1, 1)
        g.circle("fill", walker.facing * 0.25, 0.25, 0.08, 8)
    end,
    goal = function()
        g.line(0, 0, 0, 1.2)
        g.circle("fill", 0, 1.4, 0.3, 24)
        g.setColor(1, 0.93, 0.62, 0.15)
        g.circle("fill", 0, 1.4, 1.1, 32)
    end,
}

---@param thing ht.Thing
function art.thing(thing)
    local box, shape = thing.bounds, shapes[thing.kind]
    g.setColor(colors[thing.kind] or colors.solid)
    if shape then
        g.push()
        g.translate((box.min.x + box.max.x) / 2, box.min.y)
        shape(box.max.x - box.min.x, box.max.y - box.min.y, thing)
        g.pop()
        return
    end
    local outline = {}
    for i, point in ipairs(thing.points) do outline[2 * i - 1], outline[2 * i] = point.x, point.y end
    if thing.closed then g.polygon("fill", outline) else g.line(outline) end
end

---@param pose ht.Pose
---@param sprite ht.Sprite
---@param gliding boolean
function art.moth(pose, sprite, gliding)
    g.push()
    g.translate(pose.position.x, pose.position.y)
    g.scale(sprite.scale.x * pose.facing, sprite.scale.y)
    g.setColor(0.72, 0.62, 0.92)
    if gliding then
        g.polygon("fill", 0, 0.5, 1, 1.1, 0, 0.8)
        g.polygon("fill", 0, 0.5, -1, 1.1, 0, 0.8)
    else
        g.polygon("fill", 0, 0.8, -0.7, 0.1, 0, 0.2)
    end
    g.setColor(1, 0.96, 0.88)
    g.ellipse("fill", 0, 0.5, 0.34, 0.5, 24)
    g.line(0.05, 0.9, 0.15, 1.2, 0.35, 1.3)
    g.setColor(0.1, 0.1, 0.2)
    g.circle("fill", 0.15, 0.68, 0.07, 8)
    g.pop()
end

return art
