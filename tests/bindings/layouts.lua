-- Usage: luajit layouts.lua HEADER lua|c
-- Prints each struct's size and each field's offset as the binding declares them, with the size of
-- the field's type; or prints a program in which the C compiler prints the same from the header.
local ffi = require "ffi"
local header = require "header"(assert(io.open(arg[1])):read("*a"))
require "hangtime"

local in_c = arg[2] == "c"
if in_c then print "#include <stddef.h>\n#include <stdio.h>\n#include <hangtime/hangtime.h>\nint main(void) {" end
for _, struct in ipairs(header.structs) do
    local name, plain = struct.name, struct.name:gsub("_", "")
    print(in_c and ('printf("%s %%zu\\n", sizeof(%s));'):format(plain, name) or plain .. " " .. ffi.sizeof(name))
    for _, field in ipairs(struct.members) do
        local label = plain .. "." .. field.name:gsub("_", "")
        print(in_c
            and ('printf("%s %%zu %%zu\\n", offsetof(%s, %s), sizeof(((%s*)0)->%s));'):format(
                label, name, field.name, name, field.name)
            or ("%s %d %d"):format(label, ffi.offsetof(name, field.name), ffi.sizeof(field.type)))
    end
end
if in_c then print "}" end
