-- Writes the declarations in hangtime.lua and Hangtime.cs from hangtime.h, and fails if a binding
-- leaves a function unwrapped. With --check it writes nothing, and fails if either would change.
-- Usage: luajit generate.lua [--check] [HEADER]

local folder = arg[0]:match(".*[/\\]") or "./"
local checking = arg[1] == "--check"

local function contents(path)
    local file = assert(io.open(path, "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

---@type Header
local header = dofile(folder .. "header.lua")(
    contents(arg[checking and 2 or 1] or folder .. "../../include/hangtime/hangtime.h"))

-- ---- What C's types do not say ----

local function set(words)
    local found = {}
    for word in words:gmatch("%S+") do found[word] = true end
    return found
end

-- Fields, by name: those that are yes or no, that count from 1 in Lua, and that are ht_buttons.
local flags = set [[active alive art bonked changing_room closed dynamic finished flipped footing
    free grounded in_hit_stop invulnerable landed lost on paused per_pixel soft_locks
    soft_locks_known striking won]]
local indices = set "local_player move player room"
local button_sets = set "buttons held pressed released"
-- Structs that a game fills in, and those whose public form is written by hand.
local filled_in = set "ht_shape ht_field ht_rollback_options ht_check_options"
local by_hand = set "ht_move_def ht_game_def ht_level_options ht_impact ht_tick"
-- Functions whose last parameter may be null, where that is not the same as a struct of zeros.
local nullable = set "ht_camera_set_bounds ht_rollback_advance"

local is_handle, is_struct = set(table.concat(header.handles, " ")), {}
for _, struct in ipairs(header.structs) do is_struct[struct.name] = true end

---@param field Member
---@return string kind "flag", "index", "buttons", the name of an enum, or the C type.
local function kind_of(field)
    if field.type:match("^uint") and button_sets[field.name] then return "buttons" end
    if field.type ~= "int32_t" then return field.type end
    if flags[field.name] then return "flag" end
    if indices[field.name] then return "index" end
    if field.name == "without" then return "ht_verdict" end
    return (field.comment or ""):match("^An (ht_[%w_]+)%.") or field.type
end

-- ---- Text ----

local function pascal(name) return (("_" .. name:lower()):gsub("_(%w)", string.upper)) end
local function camel(name) return (name:gsub("_(%w)", string.upper)) end

local function map(list, change)
    local changed = {}
    for _, item in ipairs(list) do changed[#changed + 1] = change(item) end
    return changed
end

---The comment, unless it says only what a binding's types do.
local function comment_of(item)
    local text = (item.comment or ""):gsub("^ ", ""):gsub("^An ht_[%w_]+%. ?", "")
    return not text:find("ht_") and text ~= "" and text or nil
end

---Each value's name without the words that all of them begin with.
---@param enum Declaration
---@return fun(value: Member): string
local function short_names(enum)
    local prefix = enum.name == "ht_limit" and "HT_" or enum.members[1].name:match(".*_")
    for _, value in ipairs(enum.members) do
        while value.name:sub(1, #prefix) ~= prefix do prefix = prefix:match("(.*_).") end
    end
    return function(value) return value.name:sub(#prefix + 1):lower() end
end

local lines = {}
local function put(format, ...) table.insert(lines, format:format(...)) end

---Puts the words on as few lines of 100 columns as will hold them.
local function fill(first, rest, words)
    local line = first .. words[1]
    for i = 2, #words do
        if #line + 1 + #words[i] > 100 then
            put("%s", line)
            line = rest .. words[i]
        else
            line = line .. " " .. words[i]
        end
    end
    put("%s", line)
end

local function put_signature(indent, start, parameters)
    local words = map(parameters, function(parameter) return parameter .. "," end)
    words[math.max(#words, 1)] = (parameters[#parameters] or "") .. ");"
    words[1] = start .. "(" .. words[1]
    fill(indent, indent .. "    ", words)
end

-- ---- Lua ----

local function lua_class(name) return "ht." .. pascal(name:sub(4)) end

local lua_types = {
    flag = "boolean", index = "integer", buttons = "ht.Buttons", double = "number",
    uint64_t = "string", ["const char*"] = "string", ["const ht_vec2*"] = "ht.Vec2[]",
}

---@param struct Declaration
local function put_lua_class(struct)
    if comment_of(struct) then put("---%s", comment_of(struct)) end
    put("---@class %s", lua_class(struct.name))
    for _, field in ipairs(struct.members) do
        local kind = kind_of(field)
        local type = lua_types[kind] or kind:match("^ht_") and lua_class(kind) or "integer"
        local comment = kind == "index" and "Counted from 1." or comment_of(field)
        if field.name == "points" then comment = "Tiles: its outline." end
        local optional = filled_in[struct.name] or field.name == "move"
        if field.name ~= "size" and field.name ~= "offset" then
            put("---@field %s%s %s%s", camel(field.name), optional and "?" or "", type,
                comment and " # " .. comment or "")
        end
    end
    put("")
end

---The types that tell hangtime.lua how to convert a field are the same size as the header's.
---@param field Member
local function lua_field(field)
    local kind = kind_of(field)
    if kind == "flag" or kind == "index" then kind = "ht_" .. kind end
    if kind == "buttons" then kind = "ht_buttons" .. field.type:match("%d+") end
    return kind .. " " .. field.name .. ";"
end

local function put_lua()
    for _, struct in ipairs(header.structs) do
        if not by_hand[struct.name] then put_lua_class(struct) end
    end
    for _, enum in ipairs(header.enums) do
        local short = short_names(enum)
        put("---@enum (key) %s", lua_class(enum.name))
        put("enums.%s = {", enum.name)
        fill("    ", "    ", map(enum.members, function(value)
            return short(value) .. " = " .. value.value .. ","
        end))
        put("}")
        if enum.name == "ht_button" then
            put("---A set, such as `{ right = true, jump = true }`.\n---@class ht.Buttons")
            for _, value in ipairs(enum.members) do put("---@field %s? boolean", short(value)) end
            put("")
        end
    end
    put("\nlocal declarations = [[")
    put("typedef uint16_t ht_buttons16; typedef uint32_t ht_buttons32;")
    local aliases = map(header.enums, function(enum) return enum.name .. "," end)
    table.insert(aliases, "ht_flag, ht_index;")
    fill("typedef int32_t ", "    ", aliases)
    fill("", "", map(header.handles, function(name)
        return ("typedef struct %s %s;"):format(name, name)
    end))
    local function declared(parameter) return parameter.type .. " " .. parameter.name end
    for _, struct in ipairs(header.structs) do
        put("typedef struct %s %s;", struct.name, struct.name)
    end
    for _, callback in ipairs(header.callbacks) do
        put_signature("", ("typedef %s (*%s)"):format(callback.result, callback.name),
            map(callback.members, declared))
    end
    for _, struct in ipairs(header.structs) do
        local words = map(struct.members, lua_field)
        table.insert(words, "};")
        fill("struct " .. struct.name .. " { ", "    ", words)
    end
    for _, call in ipairs(header.functions) do
        put_signature("", call.result .. " " .. call.name, map(call.members, declared))
    end
    put("]]")
end

-- ---- C# ----

local numbers = {
    double = "double", int8_t = "sbyte", uint16_t = "ushort", int32_t = "int", uint32_t = "uint",
    uint64_t = "ulong",
}
local keywords = set "event object params"

local function cs_name(name) return keywords[name] and "@" .. name or name end

-- A struct with no pointer is public as it is. The others have a private form for C.
local has_pointers = {}
for _, struct in ipairs(header.structs) do
    for _, field in ipairs(struct.members) do
        if field.type:match("%*$") then has_pointers[struct.name] = true end
    end
end
local function cs_struct(name) return has_pointers[name] and name or pascal(name) end

---@param field Member
local function cs_raw_type(field)
    return numbers[field.type] or is_struct[field.type] and cs_struct(field.type) or "IntPtr"
end

---@param field Member
local function cs_public_type(field)
    local kind = kind_of(field)
    local special = { flag = "bool", buttons = "HtButton", ["const char*"] = "string" }
    return special[kind] or kind:match("^ht_[%w_]+$") and pascal(kind) or cs_raw_type(field)
end

---@param parameter Member
local function cs_parameter(parameter)
    local target = parameter.type:match("([%w_]+)%*$")
    local type = numbers[parameter.type] or "IntPtr"
    if parameter.type == "const char**" then
        type = "out IntPtr"
    elseif is_handle[target] or parameter.name == "handle" then
        type = "HandleRef"
    elseif target == "char" or target == "uint8_t" then
        type = parameter.type:match("^const") and "byte[]" or "[Out] byte[]"
    elseif numbers[target] then
        type = "out " .. numbers[target]
    elseif parameter.name == "inputs" or parameter.name == "shapes" then
        type = (parameter.type:match("^const") and "" or "[Out] ") .. cs_struct(target) .. "[]"
    elseif is_struct[target] and target ~= "ht_tick" then
        type = "ref " .. cs_struct(target)
    end
    return type .. " " .. cs_name(parameter.name)
end

local function put_summary(indent, item)
    local text = comment_of(item)
    if text then put("%s/// <summary>%s</summary>", indent, (text:gsub("`(.-)`", "<c>%1</c>"))) end
end

---@param enum Declaration
local function put_cs_enum(enum)
    local short, buttons = short_names(enum), enum.name == "ht_button"
    put_summary("    ", enum)
    if buttons then put("    [Flags]") end
    put("    public enum %s%s\n    {", pascal(enum.name), buttons and " : ushort" or "")
    if buttons then put("        None = 0,") end
    for _, value in ipairs(enum.members) do
        put_summary("        ", value)
        put("        %s = %d,", pascal(short(value)), value.value)
    end
    put("    }\n")
end

---A struct that C reads and writes in place.
---@param struct Declaration
local function put_cs_shared(struct)
    put("    [StructLayout(LayoutKind.Sequential)]")
    put("    public partial struct %s\n    {", pascal(struct.name))
    for _, field in ipairs(struct.members) do
        local name, type = pascal(field.name), cs_public_type(field)
        if type == "bool" then put("        int %s;", camel(field.name)) end
        put_summary("        ", field)
        if field.name == "size" then
            put("        internal uint size;")
        elseif type == "bool" then
            put("        public bool %s => %s != 0;", name, camel(field.name))
        else
            put("        public %s %s;", type, name)
        end
    end
    put("    }\n")
end

---A struct that is copied from or to C's, so that it holds no pointer that could go stale.
---@param struct Declaration
local function put_cs_copy(struct)
    local copies = {}
    put("    public partial struct %s\n    {", pascal(struct.name))
    for _, field in ipairs(struct.members) do
        local name, type, raw = pascal(field.name), cs_public_type(field), "c." .. field.name
        if field.name == "points" then
            put_summary("        ", field)
            put("        public HtList<HtVec2> Points;")
        elseif field.name ~= "size" then
            put_summary("        ", field)
            put("        public %s %s;", type, name)
            local value = type == "bool" and raw .. " != 0"
                or type == "string" and "Utf8.Shared(" .. raw .. ")"
                or type ~= cs_raw_type(field) and "(" .. type .. ")" .. raw
                or raw
            table.insert(copies, name .. " = " .. value .. ";")
        end
    end
    if not filled_in[struct.name] then
        put("\n        internal %s(ref %s c) : this()\n        {", pascal(struct.name), struct.name)
        fill("            ", "            ", copies)
        put("        }")
    end
    put("    }\n")
end

local function put_cs()
    put("    static class Native\n    {")
    put('        const string Library = "hangtime-c";')
    put("        const CallingConvention Cdecl = CallingConvention.Cdecl;\n")
    for _, struct in ipairs(header.structs) do
        if has_pointers[struct.name] then
            put("        [StructLayout(LayoutKind.Sequential)]")
            put("        public struct %s\n        {", struct.name)
            fill("            ", "            ", map(struct.members, function(field)
                return ("public %s %s;"):format(cs_raw_type(field), cs_name(field.name))
            end))
            put("        }\n")
        end
    end
    for _, callback in ipairs(header.callbacks) do
        put("        [UnmanagedFunctionPointer(Cdecl)]")
        put_signature("        ", "public delegate " .. numbers[callback.result] .. " " .. callback.name,
            map(callback.members, function(parameter)
                return (numbers[parameter.type] or "IntPtr") .. " " .. parameter.name
            end))
    end
    put("")
    for _, call in ipairs(header.functions) do
        local parameters = map(call.members, cs_parameter)
        for _ = 1, nullable[call.name] and 2 or 1 do
            put("        [DllImport(Library, CallingConvention = Cdecl)]")
            put_signature("        ", ("public static extern %s %s"):format(
                numbers[call.result] or "IntPtr", call.name), parameters)
            parameters[#parameters] = "IntPtr none"
        end
    end
    put("    }\n}\n\nnamespace Hangtime\n{")
    for _, enum in ipairs(header.enums) do put_cs_enum(enum) end
    for _, struct in ipairs(header.structs) do
        -- A field of a game's data is described by an attribute.
        if not by_hand[struct.name] and struct.name ~= "ht_field" then
            put_summary("    ", struct)
            if has_pointers[struct.name] then put_cs_copy(struct) else put_cs_shared(struct) end
        end
    end
end

-- ---- The files ----

local failed = false
local function complain(...)
    io.stderr:write(table.concat({ ... }), "\n")
    failed = true
end

for _, binding in ipairs { { "hangtime.lua", put_lua }, { "Hangtime.cs", put_cs } } do
    local name, put_declarations = binding[1], binding[2]
    local before, old, after = contents(folder .. name):match(
        "^(.-generate%.lua writes from here[^\n]*\n)(.-)([^\n]*generate%.lua writes up to here.*)$")
    lines = {}
    put_declarations()
    local new = table.concat(lines, "\n") .. "\n"
    if new ~= old and checking then
        complain(name, " is out of step with hangtime.h. Run ./dev reference.")
    elseif new ~= old then
        local file = assert(io.open(folder .. name, "wb"))
        assert(file:write(before, new, after))
        assert(file:close())
    end
    for _, call in ipairs(header.functions) do
        if not (before .. after):find("%f[%w_]" .. call.name .. "[(,)]") then
            complain(name, " does not wrap ", call.name)
        end
    end
end
os.exit(failed and 1 or 0)
