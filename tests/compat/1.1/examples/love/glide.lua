-- A move of the game's own: holding jump on the way down slows the fall.

---@type ht.MoveDef
return {
    name = "glide",
    params = {
        { key = "fall_speed", value = 2, min = 0.1, max = 20, unit = "tiles/s", help = "How fast it sinks." },
    },
    choose = function(tick)
        local wanted = tick.free and tick.input.held.jump and not tick.grounded and tick.velocity.y < 0
        if wanted and not tick.active then tick:begin() end
        if tick.active and not wanted then tick:finish() end
    end,
    steer = function(tick)
        if tick.active then tick.maxFallSpeed = tick.params.fall_speed end
    end,
}
