function love.conf(config)
    config.identity = "hangtime-moth"
    config.window.title = "Moth"
    config.window.width, config.window.height = 960, 540
    config.window.msaa = 4
    config.modules.audio = false
end
