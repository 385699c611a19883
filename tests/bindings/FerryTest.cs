// Plays the example through SDL's own queue of events, and looks at what it draws.
using System;
using System.IO;
using System.Runtime.InteropServices;
using static Claims;

static class FerryTest
{
    static void Hold(Ferry game, Window window, int frames, params int[] keys)
    {
        foreach (int key in keys) Push(Window.KeyDown, key);
        for (int i = 0; i < frames; ++i) game.Frame(window, 1.0 / 60);
        foreach (int key in keys) Push(Window.KeyUp, key);
    }

    static void Push(int type, int key)
    {
        var next = new Window.Event { Type = type, Key = key };
        Equal(SDL_PushEvent(ref next), 1);
    }

    static int ColorAt(Window window, int x, int y)
    {
        const int rgb888 = 0x16161804;
        int color;
        Equal(SDL_RenderReadPixels(window.Renderer, new[] { x, y, 1, 1 }, rgb888, out color, 4), 0);
        return color & 0xffffff;
    }

    public static void TheFerryAndTheRocketLeadToTheBeaconWhichTurnsGreen()
    {
        var game = new Ferry(Path.Combine(Argument, "../demo/examples/csharp/tuning.toml"));
        using (var window = new Window("test"))
        {
            Hold(game, window, 50, Window.Right);
            Hold(game, window, 130);
            True(game.Hero.Pose.Position.X > 14 && game.Hero.Pose.GroundId == 1);
            Hold(game, window, 50, Window.Right);
            Hold(game, window, 22, Window.Right, Window.Space);
            Hold(game, window, 1, Window.Right);
            True(!game.Won);
            Hold(game, window, 80, Window.Right, Window.Space);
            Hold(game, window, 30, Window.Left);
            True(game.Won);
            Equal(ColorAt(window, 900, 156), 0x3fb97a);
        }
    }

    public static void AnEditOfTheTuningChangesTheJumpOnTheScreen()
    {
        var game = new Ferry("ferry.toml");
        using (var window = new Window("test"))
        {
            File.WriteAllText("ferry.toml", "[jump]\nheight = 6\n");
            Hold(game, window, 90);
            Hold(game, window, 25, Window.Space);
            // The middle of a robot whose feet are 9 tiles up, at 40 pixels each.
            Equal(ColorAt(window, 75, Window.Height - 9 * 40 - 15), 0x2f8fb5);
            Equal(ColorAt(window, 75, Window.Height - 9 * 40 + 3), 0xf6e7cf);
        }
    }

    [DllImport(Window.Sdl)] static extern int SDL_PushEvent(ref Window.Event next);
    [DllImport(Window.Sdl)]
    static extern int SDL_RenderReadPixels(IntPtr renderer, int[] area, int format, out int pixel, int pitch);
}
