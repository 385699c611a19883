-- Usage: luajit hashes.lua LEVEL SCRIPT. Prints what tests/c/programs/hashes.cpp does.
local ht = require "hangtime"

local state = ht.newGame(assert(ht.loadLevel(arg[1])), ht.newTuning()):newState()
local inputs = assert(ht.parseScript(assert(io.open(arg[2])):read("*a")))
for tick, input in ipairs(inputs) do
    state:step(input)
    if tick % 60 == 0 or tick == #inputs then print(tick .. " " .. state:hash()) end
end
