-- Usage: luajit binding_test.lua ASSETS, in a scratch folder.
local claims = require "claims"
local ht = require "hangtime"
local that, equal, near, has, raises = claims.that, claims.equal, claims.near, claims.has, claims.raises

local assets = arg[1]
local floor = ("#"):rep(40)

local function script(text) return assert(ht.parseScript(text)) end
local function box(left, bottom, right, top)
    return { min = { x = left, y = bottom }, max = { x = right, y = top } }
end
local function shape(kind, left, bottom, right, top, id)
    return { kind = kind, a = { x = left, y = bottom }, b = { x = right, y = top }, id = id }
end
local function collect() for _ = 1, 3 do collectgarbage() end end
local idle = script("1")[1]

---Plays a script, and gives the highest that the feet came and the last event of each type.
local function play(hero, world, text)
    local top, events = -math.huge, {}
    for _, input in ipairs(script(text)) do
        for _, event in ipairs(hero:step(world, input)) do events[event.type] = event end
        top = math.max(top, hero:pose().position.y)
    end
    return top, events
end

local function corridor(players)
    local level = assert(ht.parseLevel("P.k..D..G\n#########\n[legend]\nk = key flag=red\nD = door flag=red\n"))
    return ht.newGame(level, ht.newTuning(), players)
end

that("a jump is as high as typed, and its events and flags are Lua's own values", function()
    local tuning = ht.newTuning()
    local hero = ht.newCharacter(tuning, 5, 1)
    tuning:set("jump.height", 4.5)
    tuning:set("dash.enabled", true)
    equal(tuning:get("dash.enabled"), 1)
    local top, events = play(hero, ht.newWorld(floor), "2\n70 jump")
    near(top, 5.5, 0.01)
    equal(events.jump.player, 1)
    equal(events.jump.move, nil)
    near(events.land.position.y, 1, 0.01)
    equal(hero:pose().grounded, true)
    equal(hero:pose().flipped, false)
    equal(ht.eventName("air_jump"), "air_jump")
end)

that("a mistake raises an error at the caller's line", function()
    local tuning, world = ht.newTuning(), ht.newWorld(floor)
    local hero = ht.newCharacter(tuning, 5, 1)
    raises("jump.height", function() tuning:set("jump.heigth", 1) end)
    raises("hangtime: ", function() hero:teleport(0 / 0, 0) end)
    ---@diagnostic disable: param-type-mismatch, assign-type-mismatch
    raises("expected ht.World, got ht.Tuning", function() hero:step(tuning, idle) end)
    raises("expected a table for input", function() hero:step(world, nil) end)
    raises("'jmup' is not one of: attack,", function() ht.newLatch():feed { jmup = false } end)
    raises("shape has no field 'size'", function() world:setShapes { { size = 1000 } } end)
    raises("expected a list of shapes", function() world:setShapes(shape("box", 0, 0, 1, 1)) end)
    ---@diagnostic enable: param-type-mismatch, assign-type-mismatch
    raises("3 tiles do not fill 2 by 2", function() world:setTiles(2, 2, { "solid", "solid", "solid" }) end)
    hero:destroy()
    hero:destroy()
    raises("destroyed", function() hero:pose() end)
end)

that("a refused file gives nil and a message, and changes nothing", function()
    local function refused(part, result, problem)
        equal(result, nil)
        has(problem, part)
    end
    local tuning = ht.newTuning()
    refused("decimal comma", tuning:parse("[jump]\nheight = 3,5\n"))
    equal(tuning:get("jump.height"), 3)
    refused("100%s.txt", ht.loadLevel("100%s.txt"))
    refused("sideways", ht.parseScript("3 sideways"))
    refused("", corridor():decodeReplay("no replay"))
    assert(tuning:parse("[jump]\nheigth = 2\n"))
    has(tuning:warnings()[1], "heigth")
end)

that("a tuning is saved, listed and watched", function()
    local editor, game = ht.newTuning(), ht.newTuning()
    assert(game:watch("watched é.toml"))
    editor:set("jump.height", 7)
    assert(editor:save("watched é.toml"))
    for _ = 1, 4 do game:poll(1) end
    local values = {}
    for _, param in ipairs(game:params()) do values[param.key] = param.value .. " " .. param.unit end
    equal(values["jump.height"], "7 tiles")
    local other = ht.newTuning()
    assert(other:load("watched é.toml"))
    equal(other:get("jump.height"), 7)
end)

that("a tap between ticks reaches exactly one, at any time scale", function()
    local clock, latch, ticks, presses = ht.newClock(50), ht.newLatch(), 0, 0
    clock:setTimeScale(0.5)
    latch:feed { jump = true }
    latch:feed({}, -0.5)
    for _ in clock:ticks(0.13) do
        local input = latch:take()
        equal(input.x, -32)
        ticks, presses = ticks + 1, presses + (input.pressed.jump and 1 or 0)
    end
    equal(ticks, 3)
    equal(presses, 1)
    near(clock:time().alpha, 0.25)
    clock:setPaused(true)
    equal(clock:time().paused, true)
end)

that("a world is the sum of its tiles, shapes and callback", function()
    local world = ht.newWorld()
    world:setTiles(2, 1, { "solid", "empty" })
    world:setTile(1, 0, "ladder")
    equal(world:tile(1.9, 0.5), "ladder")
    equal(world:tile(-0.5, 0), "empty")
    world:setShapes { shape("box", 4, 0, 5, 2, 7), shape("sensor", 20, 0, 22, 5, 3) }
    world:setMovingShapes { shape("box", 8, 0, 9, 3, 8) }
    world:setGather(function() return { shape("box", 12, 0, 13, 4, 9) } end)
    collect()
    for top, x in ipairs { 0.5, 4.5, 8.5, 12.5 } do
        near(assert(world:cast(box(x, 10, x, 10), 0, -20)).point.y, top, 0.01)
    end
    world:setGather(nil)
    equal(world:cast(box(12.5, 10, 12.5, 10), 0, -20), nil)
    equal(ht.newCharacter(ht.newTuning(), 21, 1):senses(world, "sensor"), 3)
end)

that("a character is placed, thrown, hurt, locked and restored, and strikes once", function()
    local tuning, world = ht.newTuning(), ht.newWorld(floor)
    tuning:set("strike.enabled", true)
    local hero, snapshot = ht.newCharacter(tuning, 5, 1), ht.newCharacter(tuning, 0, 0)
    hero:teleport(9, 4)
    snapshot:copyFrom(hero)
    hero:launch(-2, 3)
    near(hero:pose().velocity.x, -2)
    assert(hero:hash() ~= snapshot:hash() and hero:takeHit(8, 4) and hero:pose().velocity.x > 0)
    hero:copyFrom(snapshot)
    equal(hero:hash(), snapshot:hash())
    hero:respawn(20, 1)
    hero:spring(6)
    near(play(hero, world, "120"), 7, 0.01)
    local hits = 0
    for _, locked in ipairs { true, false } do
        hero:setLocked("strike", locked)
        for _, input in ipairs(script("40 attack\n1")) do
            hero:step(world, input)
            if hero:hitTarget(1, box(15, 0, 25, 3)) and hero:isDoing("strike") then hits = hits + 1 end
        end
        equal(hits, locked and 0 or 1)
    end
end)

local function add_hop(tuning)
    return tuning:addMove {
        name = "hop",
        params = { { key = "height", value = 2, help = "How high." } },
        fields = { { name = "hops", type = "int32" }, { name = "from", count = 2 } },
        choose = function(tick, data)
            if not tick:takePress("custom1") then return end
            data.hops, data.from[1] = data.hops + 1, tick.position.x
            tick:launch(0, tick:speedToRise(tick.params.height))
            tick:emit("custom2", 4)
        end,
        steer = function(tick) tick.maxSpeed = 2 end,
    }
end

that("a move in Lua has its parameters, data and events, and outlives its tuning's name", function()
    local hero, hop
    do
        local tuning = ht.newTuning()
        hop = add_hop(tuning)
        tuning:set("hop.height", 5)
        hero = ht.newCharacter(tuning, 6, 1)
    end
    collect()
    local top, events = play(hero, ht.newWorld(floor), "2\n90 custom1\n30 right")
    near(top, 6, 0.01)
    equal(events.custom2.move, hop)
    equal(hero:moveData(hop).hops, 1)
    near(hero:moveData(hop).from[1], 6)
    near(hero:pose().velocity.x, 2)
end)

that("a move that takes the body holds its velocity until it finds a wall", function()
    local tuning = ht.newTuning()
    tuning:addMove {
        name = "zip",
        choose = function(tick)
            if tick:takePress("custom1") then tick:begin(true) end
            if tick.active and tick:findWall(1, 0.1) then tick:finish() end
        end,
        steer = function(tick)
            if tick.active then tick:holdVelocity(6, 0) end
        end,
    }
    local hero, world = ht.newCharacter(tuning, 1, 1.5), ht.newWorld { ".....#", ".....#", "######" }
    play(hero, world, "20 custom1")
    near(hero:pose().position.x, 3)
    near(hero:pose().position.y, 1.5)
    play(hero, world, "60")
    assert(hero:pose().grounded and not hero:isDoing("zip"))
end)

that("an error in a callback comes out as it was raised, and play goes on", function()
    local tuning, world, problem = ht.newTuning(), ht.newWorld(floor), {}
    local action, kept
    tuning:addMove { name = "odd", steer = function(tick) kept = tick; action(tick) end }
    local hero = ht.newCharacter(tuning, 5, 1)
    action = function() error(problem) end
    equal(select(2, pcall(hero.step, hero, world, idle)), problem)
    action = function(tick) tick.grounded = true end
    raises("'grounded' cannot be set", function() hero:step(world, idle) end)
    action = coroutine.yield
    equal(coroutine.resume(coroutine.create(function() hero:step(world, idle) end)), false)
    action = function() ht.newClock(); collect() end
    hero:step(world, idle)
    raises("this tick is over", function() kept:launch(0, 1) end)
    raises("no.key", function() tuning:get("no.key") end)
end)

that("objects are collected, even if their callbacks refer to them", function()
    local alive = setmetatable({}, { __mode = "k" })
    for _ = 1, 3000 do -- More than LuaJIT has room for callbacks.
        local world = ht.newWorld()
        world:setGather(function() world:tile(0, 0) end)
        alive[world] = true
    end
    collect()
    equal(next(alive), nil)
end)

that("the stock game opens its door, and is drawn, copied and saved", function()
    local game = corridor()
    local state, start, loaded = game:newState(), game:newState(), game:newState()
    local function find(kind, things)
        for _, thing in ipairs(things) do
            if thing.kind == kind then return thing end
        end
    end
    local things = state:look(box(0, 0, 9, 3))
    equal(find("door", things).on, false)
    equal(#find("solid", things).points, 4)
    near(find("key", things).bounds.min.x, 2)
    for _, input in ipairs(script("90 right")) do state:step(input) end
    assert(state:flag("red") and state:status().won and state:character():pose().finished)
    equal(state:look(box(0, 0, 9, 3), 1, things), things)
    equal(find("key", things), nil)
    equal(#things, #state:look(box(0, 0, 9, 3)))
    assert(state:save("save"))
    assert(loaded:load("save"))
    equal(loaded:hash(), state:hash())
    assert(loaded:parse(start:format()))
    state:copyFrom(start)
    equal(loaded:hash(), state:hash())
    equal(state:flag("red"), false)
    state:setFlag("red", true)
    assert(state:flag("red") and state:kill() and not state:character():pose().alive)
end)

that("a level's objects, properties and art count from 1, and come through a reader", function()
    local level = assert(ht.parseLevel("P.B\n###\n[legend]\nB = bat health=3\n[map]\ntitle = Caves\n"))
    equal(#level:rooms(), 1)
    equal(level:objects(1)[1].kind, "bat")
    equal(level:property("health", 1, 1), "3")
    equal(level:property("title", 1), "Caves")
    equal(level:property("health", 1), nil)
    local function read(path)
        local file = io.open(assets .. "/" .. path, "rb")
        return file and file:read("*a")
    end
    local tiled = assert(ht.loadLevel("levels/1-stop-and-go.tmx", { art = true, read = read }))
    has(tiled:look(tiled:rooms()[1].bounds)[1].image, "tiles.png")
    raises("no disk", function() ht.loadLevel("a.txt", { read = function() error("no disk") end }) end)
end)

---A bridge over a gap appears once three ticks have been spent crouching.
local function bridge_game()
    return ht.defineGame({
        name = "bridge",
        world = ht.newWorld { "##..............G.", "##..............##" },
        spawn = { x = 1, y = 2 },
        goal = { x = 16.5, y = 1 },
        bounds = box(0, -2, 18, 8),
        fields = { { name = "wait", type = "uint8", max = 3 } },
        data = { wait = 3 },
        step = function(state, data, inputs)
            if inputs[1].held.down and data.wait > 0 then
                data.wait = data.wait - 1
                if data.wait == 0 then state:emit { type = "custom1", strength = 9 } end
            end
            state:stepBase(inputs)
        end,
        gather = function(_, data) return data.wait == 0 and { shape("box", 2, 0, 16, 1) } or nil end,
        lost = function(state) return state:character():pose().position.y < 0 end,
    }, ht.newTuning())
end

-- Before any other playback, as LuaJIT compiles no call to a function that it has seen call back.
that("a loop that is hot enough to compile may later reach a callback", function()
    assert(jit.status())
    local function replay(game, text)
        local recorder = game:newState():newRecorder()
        for _, input in ipairs(script(text)) do recorder:step(input) end
        return assert(game:decodeReplay(recorder:encode()))
    end
    local playbacks = { replay(corridor(), "1000"), replay(bridge_game(), "10") }
    jit.flush()
    local function run(playback)
        for _ = 1, 1000 do playback:step() end
    end
    for _, playback in ipairs(playbacks) do run(playback) end
    equal(playbacks[2]:status().tick, 10)
end)

that("a game in Lua decides its own world, and is recorded and played back", function()
    local game = bridge_game()
    collect()
    local hasty, patient, strength = game:newState(), game:newState(), 0
    for _, input in ipairs(script("60 right")) do hasty:step(input) end
    equal(hasty:status().lost, true)
    local recorder, won = patient:newRecorder(), false
    for _, input in ipairs(script("3 down\n130 right")) do
        for _, event in ipairs(recorder:step(input)) do
            if event.type == "custom1" then strength = event.strength end
        end
        won = won or patient:status().won
    end
    assert(won and strength == 9 and patient:getData().wait == 0)
    assert(recorder:save("run"))
    for _, playback in ipairs { assert(game:loadReplay("run")), (game:decodeReplay(recorder:encode())) } do
        while playback:step() do end
        equal(playback:status().firstDifference, -1)
        equal(playback:state():hash(), patient:hash())
    end
    hasty:setData { wait = 1 }
    equal(hasty:getData().wait, 1)
    raises("no field 'wiat'", function() hasty:setData { wiat = 1 } end)
end)

that("a check finds a route that wins", function()
    local game = corridor()
    local check, state = game:newCheck { needs = "red" }, game:newState()
    while not check:advance(1000) do end
    equal(check:status().verdict, "beatable")
    for _, input in ipairs(script(check:witness())) do state:step(input) end
    equal(state:status().won, true)
end)

that("two peers reach the state of a game with no network", function()
    local offline = corridor(2):newState()
    local peers = { offline:newRollback { localPlayer = 1 }, offline:newRollback { localPlayer = 2 } }
    local scripts, jumpers = { script("20 right"), script("5\n15 jump") }, {}
    for tick = 1, 20 do
        offline:step { scripts[1][tick], scripts[2][tick] }
        for player, peer in ipairs(peers) do assert(peer:advance(scripts[player][tick])) end
        for _, event in ipairs(peers[1]:events("fresh")) do
            if event.type == "jump" then table.insert(jumpers, event.player) end
        end
        for player, peer in ipairs(peers) do assert(peer:receive(peers[3 - player]:packet(player))) end
    end
    equal(table.concat(jumpers), "2")
    for _, peer in ipairs(peers) do
        peer:advance()
        equal(peer:state():hash(), offline:hash())
        equal(peer:status().confirmedTick, 20)
    end
    equal(peers[1]:receive("noise"), false)
end)

that("the camera keeps to its bounds, and an impact stops time and flashes", function()
    local tuning, clock = ht.newTuning(), ht.newClock()
    local camera, juice = ht.newCamera(tuning, 10, 6), ht.newJuice(tuning)
    camera:setBounds(box(0, 0, 100, 100))
    camera:followPoint(clock, -50, -50)
    near(camera:view().center.x, 5)
    near(camera:view().box.max.y, 6)
    assert(camera:impact(clock, { name = "heavy_hit", juice = juice }).seconds > 0)
    for _ in clock:ticks(1 / 59) do error("time has not stopped") end
    assert(juice:advance(clock, 0).flash > 0)
    near(ht.ease("quad_in", 0.5), 0.25)
    local spring = { value = 0, velocity = 0, frequency = 1, damping = 0 }
    ht.advanceSpring(spring, 1, 0.5) -- Half a swing about the target.
    near(spring.value, 2)
end)

that("each effect reaches the picture, unless the player has turned it off", function()
    local tuning, clock, latch = ht.newTuning(), ht.newClock(), ht.newLatch()
    local camera, juice = ht.newCamera(tuning, 1, 1), ht.newJuice(tuning)
    camera:setSize(8, 2)
    clock:snapToDisplay(60)
    for _, scale in ipairs { 0, 1 } do
        tuning:setAccessibility { shake = scale, flash = scale }
        camera:shake(1)
        camera:cut()
        juice:flash()
        juice:land(20)
        clock:hitStop(1)
        for _ in clock:ticks(0.0167) do error("time has not stopped") end
        camera:followPoint(clock, 3, 0)
        local view, sprite = camera:view(), juice:advance(clock, 0)
        near(view.box.max.x - view.box.min.x, 8)
        equal(view.angle ~= 0, scale == 1)
        equal(sprite.flash > 0, scale == 1)
        assert(sprite.scale.y < 1)
    end
    latch:feed { jump = true }
    latch:feed {}
    latch:dropTaps()
    equal(latch:take().pressed.jump, nil)
end)

os.exit(claims.run(), true)
