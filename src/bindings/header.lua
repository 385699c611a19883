-- Reads the declarations of hangtime.h, which keeps to a small part of C.

---@class Member A field, a parameter or an enum's value.
---@field name string
---@field type string
---@field value? integer
---@field comment? string

---@class Declaration
---@field name string
---@field members Member[]
---@field result? string Of a function or a callback.
---@field comment? string

---@class Header
---@field handles string[]
---@field enums Declaration[]
---@field structs Declaration[]
---@field callbacks Declaration[]
---@field functions Declaration[]

---@param text string Such as "const char* path".
---@return Member
local function member(text)
    local type, name = text:match("^%s*([%w_][%w_ *]*) ([%w_]+)$")
    if not type then error("hangtime.h: cannot read '" .. text .. "'", 0) end
    return { type = type, name = name }
end

---@param text string Such as "(double x, double y)".
---@return Member[]
local function parameters(text)
    local list = {}
    for one in text:gmatch("[^(),]+") do
        if one ~= "void" then table.insert(list, member(one)) end
    end
    return list
end

---@param body string The lines of a struct or an enum.
---@return Member[]
local function members(body)
    local list = {}
    for line in body:gmatch("[^{}\n]+") do
        local code, comment = line:match("^%s*(.-)%s*// (.*)")
        code = code or line:match("^%s*(.*)")
        local name, value = code:match("^(HT_[%w_]+) = (%-?%d+),$")
        if code ~= "" then
            local one = name and { name = name, type = "int32_t", value = tonumber(value) }
                or member((code:gsub(";$", "")))
            one.comment = comment
            table.insert(list, one)
        end
    end
    return list
end

---Raises an error for a declaration of any other form, so that none is silently left out.
---@param text string
---@return Header
return function(text)
    local header = { handles = {}, enums = {}, structs = {}, callbacks = {}, functions = {} }
    local code = assert(text:match('extern "C" {\n#endif\n(.*)#ifdef __cplusplus'))
    local at, comment = 1, nil

    local function take(pattern)
        local _, last, a, b, c = code:find("^" .. pattern .. "\n", at)
        if last then at = last + 1 end
        return last, a, b, c
    end
    local function add(list, name, parts, result)
        table.insert(list, { name = name, members = parts, result = result, comment = comment })
        comment = nil
    end
    local forms = {
        [""] = function() comment = nil end,
        ["//([^\n]*)"] = function(line) comment = (comment or "") .. line end,
        ["typedef struct ([%w_]+) %1;"] = function(name) table.insert(header.handles, name) end,
        ["enum ([%w_]+) (%b{});"] = function(name, body) add(header.enums, name, members(body)) end,
        ["typedef struct ([%w_]+) (%b{}) %1;"] = function(name, body)
            add(header.structs, name, members(body))
        end,
        ["typedef ([%w_]+) %(%*([%w_]+)%)(%b());"] = function(result, name, list)
            add(header.callbacks, name, parameters(list), result)
        end,
        ["HT_API ([%w_ *]+) ([%w_]+)(%b());"] = function(result, name, list)
            add(header.functions, name, parameters(list), result)
        end,
    }
    while at <= #code do
        local start = at
        for pattern, use in pairs(forms) do
            local found, a, b, c = take(pattern)
            if found then use(a, b, c) end
        end
        if at == start then error("hangtime.h: cannot read '" .. code:match("[^\n]*", at) .. "'", 0) end
    end
    return header
end
