// The header compiles after and before the global names and macros of an engine such as raylib.
// clang-format off
typedef struct { float x, y; } Vector2;
typedef struct { float x, y, width, height; } Rectangle;
typedef struct { unsigned char r, g, b, a; } Color;
typedef struct { Vector2 position; } Camera, Ray, Material, Transform, Image, Shader, Model, Font;
typedef enum { false, true } bool;
#define PI 3.14159f
#define EPSILON 0.000001f
#define RED ((Color){230, 41, 55, 255})
#define BLANK ((Color){0, 0, 0, 0})
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define interface struct

#include <hangtime/hangtime.h>

#include <hangtime/hangtime.h>

enum { KEY_LEFT = 263, KEY_SPACE = 32, MOUSE_BUTTON_LEFT = 0, CAMERA_FREE = 1 };
typedef struct { int id; } Level, World, Input, Tile, Event, Game, Character, Tuning;
float Clamp(float value, float low, float high);
float Lerp(float from, float to, float amount);
// clang-format on
