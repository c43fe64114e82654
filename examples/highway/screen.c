#include "screen.h"

#include <math.h>
#include <termios.h>
#include <unistd.h>

#define ENTER_GAME_SCREEN "\033[?1049h\033[?25l"
#define LEAVE_GAME_SCREEN "\033[?25h\033[?1049l"
#define END_LINE "\033[K\n"
#define COLOURED(code, text) "\033[" #code "m" text "\033[m"

static struct termios original;

gboolean
screen_open (void)
{
  struct termios game;

  if (tcgetattr (STDIN_FILENO, &original) != 0)
    return FALSE;
  game = original;
  game.c_lflag &= ~(ICANON | ECHO);
  game.c_cc[VMIN] = game.c_cc[VTIME] = 0;
  /* Ctrl-Z and Ctrl-\ would hand the shell a terminal in this state. */
  game.c_cc[VSUSP] = game.c_cc[VQUIT] = _POSIX_VDISABLE;
  tcsetattr (STDIN_FILENO, TCSANOW, &game);
  g_print (ENTER_GAME_SCREEN);
  return TRUE;
}

void
screen_close (void)
{
  g_print (LEAVE_GAME_SCREEN);
  tcsetattr (STDIN_FILENO, TCSAFLUSH, &original);
}

static gchar
read_byte (void)
{
  gchar byte;

  return read (STDIN_FILENO, &byte, 1) == 1 ? byte : 0;
}

gchar
screen_read_key (void)
{
  gchar key = read_byte ();

  if (key != '\033')
    return g_ascii_tolower (key);
  /* An arrow is Escape, a bracket, and A to D. */
  read_byte ();
  key = read_byte ();
  return key >= 'A' && key <= 'D' ? "wsda"[key - 'A'] : 0;
}

static const gchar *
sprite_at (const Road *road, gint row, gint lane)
{
  if (row == 0 && lane == road->lane)
    return road->time_s < road->shielded_until_s ? COLOURED (7, "/*\\") : COLOURED (96, "/A\\");

  for (const Thing *thing = road->things; thing < road->things + N_THINGS; thing++)
    if (thing->kind != THING_NONE && thing->lane == lane && ceil (thing->rows_ahead) == row)
      return thing->kind == THING_CAR ? COLOURED (91, "[#]") : COLOURED (93, "($)");
  return "   ";
}

/* The edges of the road flash on the beat, and most on the first of a bar. */
static const gchar *
choose_edge (gint beat)
{
  if (beat < 0)
    return "|";
  return beat == 0 ? COLOURED (103, "|") : COLOURED (93, "|");
}

static void
draw_row (GString *frame, const Road *road, gint row, const gchar *edge)
{
  const gchar *line = (row + (gint) road->rows_driven) % 4 < 2 ? COLOURED (90, ":") : " ";
  const gchar *wall = road_is_in_tunnel (road, row) ? COLOURED (7, "###") : "   ";

  g_string_append_printf (frame, "%s%s", wall, edge);
  for (gint lane = 0; lane < N_LANES; lane++)
    g_string_append_printf (
        frame, " %s %s", sprite_at (road, row, lane), lane < N_LANES - 1 ? line : edge);
  g_string_append_printf (frame, "%s" END_LINE, wall);
}

static void
draw_road (GString *frame, const Road *road)
{
  const gchar *edge = choose_edge (sound_get_beat (road->sound));

  for (gint row = ROWS_AHEAD; row >= -1; row--)
    draw_row (frame, road, row, edge);

  g_string_append (
      frame, " Left and right steer, up and down change gear, P pauses, Q quits." END_LINE);
  if (road->is_racing)
    g_string_append (frame, " Speed multiplies points. Swerve late for a bonus." END_LINE);
  else
    g_string_append (frame, COLOURED (1, " Press Space to race.") END_LINE);
}

static void
draw_menu (GString *frame, const Menu *menu)
{
  g_string_append (frame, END_LINE COLOURED (1, " Paused") END_LINE END_LINE);
  for (gint i = 0; i < N_SLIDERS; i++) {
    const Slider *slider = &menu->sliders[i];

    g_string_append_printf (frame, " %c %-8s [", i == menu->chosen ? '>' : ' ', slider->bus);
    for (gint step = 0; step < SLIDER_STEPS; step++)
      g_string_append (frame, step < slider->steps ? "==" : "  ");
    g_string_append_printf (frame, "] %d%%" END_LINE, 100 * slider->steps / SLIDER_STEPS);
  }
  g_string_append (
      frame, END_LINE " Up and down choose, left and right slide, P goes on, Q quits." END_LINE);
}

void
screen_draw (const Road *road, const Menu *menu)
{
  g_autoptr (GString) frame = g_string_new ("\033[H");

  g_string_append_printf (frame,
      " Score %-5d Best %-5d Lives %d  Gear %d  Combo %d  Time %d  %s" END_LINE, road->score,
      road->best, road->lives, road->gear, road->combo, (gint) ceil (RACE_S - road->time_s),
      road->is_racing ? road->sound->section : "");
  g_string_append_printf (frame, COLOURED (90, " Heard: %s") END_LINE, road->sound->captions);
  if (menu->is_open)
    draw_menu (frame, menu);
  else
    draw_road (frame, road);
  g_print ("%s\033[J", frame->str);
}
