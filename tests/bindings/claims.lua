-- A list of tests, each named by what it claims.
local claims = {}
local tests = {}

function claims.that(name, test) table.insert(tests, { name = name, run = test }) end

function claims.equal(got, wanted)
    if got ~= wanted then error(("got %s, wanted %s"):format(tostring(got), tostring(wanted)), 2) end
end

function claims.near(got, wanted, tolerance)
    local close = math.abs(got - wanted) <= (tolerance or 1e-6)
    if not close then error(("got %s, wanted %s"):format(got, wanted), 2) end
end

function claims.has(text, part)
    if not tostring(text):find(part, 1, true) then error(("no '%s' in: %s"):format(part, text), 2) end
end

---The message must have that part, and blame a line of the test.
function claims.raises(part, action)
    local done, message = pcall(action)
    if done then error("nothing was raised", 2) end
    claims.has(message, part)
    claims.has(message, debug.getinfo(action, "S").short_src)
end

---@return integer status For the process.
function claims.run()
    local status = #tests > 0 and 0 or 1
    for _, test in ipairs(tests) do
        local passed, problem = xpcall(test.run, debug.traceback)
        print(passed and "ok      " .. test.name or "FAILED  " .. test.name .. "\n" .. tostring(problem))
        if not passed then status = 1 end
    end
    return status
end

return claims
