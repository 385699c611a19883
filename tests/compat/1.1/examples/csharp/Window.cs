// The little of an engine that the example needs, from SDL 2: keys, and coloured rectangles.
using System;
using System.Runtime.InteropServices;
using Hangtime;

sealed class Window : IDisposable
{
    public const int Width = 960, Height = 540;
    public const string Sdl = "SDL2";
    public const int Quit = 0x100, KeyDown = 0x300, KeyUp = 0x301;
    public const int Escape = 41, Space = 44, Right = 79, Left = 80, Down = 81; // Scan codes.

    [StructLayout(LayoutKind.Explicit, Size = 56)]
    public struct Event
    {
        [FieldOffset(0)] public int Type;
        [FieldOffset(16)] public int Key;
    }

    struct Rectangle { public int X, Y, Width, Height; }

    public readonly IntPtr Renderer;
    public bool Closed { get; private set; }
    public HtButton Held { get; private set; }
    HtBox view;

    public Window(string title)
    {
        const int video = 0x20, centred = 0x2fff0000, vsync = 4;
        if (SDL_Init(video) == 0)
            Renderer = SDL_CreateRenderer(SDL_CreateWindow(title, centred, centred, Width, Height, 0), -1, vsync);
        if (Renderer == IntPtr.Zero) throw new InvalidOperationException(Marshal.PtrToStringAnsi(SDL_GetError()));
    }

    public void Dispose() => SDL_Quit();

    /// <summary>Takes events until Held changes, so that no tap is lost. False when none are left.</summary>
    public bool NextChangeOfKeys()
    {
        Event next;
        while (SDL_PollEvent(out next) != 0)
        {
            Closed |= next.Type == Quit || (next.Type == KeyDown && next.Key == Escape);
            if (next.Type != KeyDown && next.Type != KeyUp) continue;
            Held = next.Type == KeyDown ? Held | ButtonOf(next.Key) : Held & ~ButtonOf(next.Key);
            return true;
        }
        return false;
    }

    /// <summary>Begins a picture of those tiles.</summary>
    public void Clear(int color, HtBox tiles)
    {
        view = tiles;
        SetColor(color);
        SDL_RenderClear(Renderer);
    }

    public void Fill(int color, HtVec2 corner, HtVec2 opposite)
    {
        double scale = Width / (view.Max.X - view.Min.X);
        var area = new Rectangle
        {
            X = (int)Math.Round((Math.Min(corner.X, opposite.X) - view.Min.X) * scale),
            Y = (int)Math.Round((view.Max.Y - Math.Max(corner.Y, opposite.Y)) * scale),
            Width = (int)Math.Round(Math.Abs(corner.X - opposite.X) * scale),
            Height = (int)Math.Round(Math.Abs(corner.Y - opposite.Y) * scale),
        };
        SetColor(color);
        SDL_RenderFillRect(Renderer, ref area);
    }

    public void Present() => SDL_RenderPresent(Renderer);

    void SetColor(int rgb) => SDL_SetRenderDrawColor(Renderer, (byte)(rgb >> 16), (byte)(rgb >> 8), (byte)rgb, 255);

    static HtButton ButtonOf(int key)
    {
        switch (key)
        {
            case Left: return HtButton.Left;
            case Right: return HtButton.Right;
            case Down: return HtButton.Down;
            case Space: return HtButton.Jump;
            default: return HtButton.None;
        }
    }

    [DllImport(Sdl)] static extern int SDL_Init(int parts);
    [DllImport(Sdl)] static extern void SDL_Quit();
    [DllImport(Sdl)] static extern IntPtr SDL_GetError();
    [DllImport(Sdl)] static extern IntPtr SDL_CreateWindow(string title, int x, int y, int w, int h, int flags);
    [DllImport(Sdl)] static extern IntPtr SDL_CreateRenderer(IntPtr window, int driver, int flags);
    [DllImport(Sdl)] static extern int SDL_PollEvent(out Event next);
    [DllImport(Sdl)] static extern int SDL_SetRenderDrawColor(IntPtr renderer, byte r, byte g, byte b, byte a);
    [DllImport(Sdl)] static extern int SDL_RenderClear(IntPtr renderer);
    [DllImport(Sdl)] static extern int SDL_RenderFillRect(IntPtr renderer, ref Rectangle area);
    [DllImport(Sdl)] static extern void SDL_RenderPresent(IntPtr renderer);
}
