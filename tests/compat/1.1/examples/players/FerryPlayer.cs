// Plays the ferry to its beacon, through SDL's own queue of events.
using System;
using System.Runtime.InteropServices;

static class FerryPlayer
{
    static void Main(string[] arguments)
    {
        var game = new Ferry(arguments[0]);
        using (var window = new Window("test"))
        {
            Hold(game, window, 50, Window.Right);
            Hold(game, window, 130);
            Hold(game, window, 50, Window.Right);
            Hold(game, window, 22, Window.Right, Window.Space);
            Hold(game, window, 1, Window.Right);
            if (game.Won) throw new Exception("it is won without the rocket");
            Hold(game, window, 80, Window.Right, Window.Space);
            Hold(game, window, 30, Window.Left);
            if (!game.Won) throw new Exception("the beacon is not reached");
        }
    }

    static void Hold(Ferry game, Window window, int frames, params int[] keys)
    {
        foreach (int key in keys) Push(Window.KeyDown, key);
        for (int i = 0; i < frames; ++i) game.Frame(window, 1.0 / 60);
        foreach (int key in keys) Push(Window.KeyUp, key);
    }

    static void Push(int type, int key)
    {
        var next = new Window.Event { Type = type, Key = key };
        SDL_PushEvent(ref next);
    }

    [DllImport(Window.Sdl)] static extern int SDL_PushEvent(ref Window.Event next);
}
