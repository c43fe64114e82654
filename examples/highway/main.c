/* A minute of dodging traffic in a terminal. highway.yaml and sound.c are the parts to read. */
#include <glib-unix.h>
#include <stdlib.h>

#include "screen.h"

#define FRAME_MS 20

typedef struct {
  Sound sound;
  Road road;
  Menu menu;
  gboolean is_over;
  GError *error;
} Game;

static void
press_on_road (Road *road, gchar key)
{
  if (key == ' ' && !road->is_racing)
    road_start (road);
  else if ((key == 'a' || key == 'd') && road->is_racing)
    road_steer (road, key == 'd' ? 1 : -1);
  else if ((key == 'w' || key == 's') && road->is_racing)
    road_shift (road, key == 'w' ? 1 : -1);
}

static void
press_in_menu (Menu *menu, gchar key)
{
  if (key == 'a' || key == 'd')
    menu_slide (menu, key == 'd' ? 1 : -1);
  else if (key == 'w' || key == 's')
    menu_choose (menu, key == 's' ? 1 : -1);
}

static void
press (Game *game, gchar key)
{
  if (key == 'q')
    game->is_over = TRUE;
  else if (key == 'p')
    menu_toggle (&game->menu);
  else if (game->menu.is_open)
    press_in_menu (&game->menu, key);
  else
    press_on_road (&game->road, key);
}

/* Keys are taken as they come, so that their sound does not wait for the next frame. */
static gboolean
on_keys (gint fd, GIOCondition condition, gpointer user_data)
{
  Game *game = user_data;

  for (gchar key; (key = screen_read_key ()) != 0;)
    press (game, key);
  game->is_over |= (condition & G_IO_HUP) != 0;
  return G_SOURCE_CONTINUE;
}

static gboolean
on_frame (gpointer user_data)
{
  Game *game = user_data;

  if (game->road.is_racing && !game->menu.is_open)
    road_advance (&game->road, FRAME_MS / 1000.0);
  game->is_over |= !sound_poll (&game->sound, &game->error);
  screen_draw (&game->road, &game->menu);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_signal (gpointer user_data)
{
  ((Game *) user_data)->is_over = TRUE;
  return G_SOURCE_CONTINUE;
}

static void
play (Game *game)
{
  g_unix_signal_add (SIGINT, on_signal, game);
  g_unix_signal_add (SIGTERM, on_signal, game);
  if (!screen_open ()) {
    g_set_error_literal (&game->error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "it needs a terminal");
    return;
  }
  g_unix_fd_add (STDIN_FILENO, G_IO_IN | G_IO_HUP, on_keys, game);
  g_timeout_add (FRAME_MS, on_frame, game);
  while (!game->is_over)
    g_main_context_iteration (NULL, TRUE);
  screen_close ();
}

int
main (int argc, char **argv)
{
  static Game game = {.road = {.sound = &game.sound, .lane = N_LANES / 2}};

  gst_init (&argc, &argv);
  menu_init (&game.menu, &game.sound);
  /* The same word gives the same road. */
  game.road.dice = argc > 1 ? g_rand_new_with_seed (g_str_hash (argv[1])) : g_rand_new ();

  if (sound_open (&game.sound, &game.error)) {
    play (&game);
    sound_close (&game.sound);
  }
  g_rand_free (game.road.dice);
  if (game.error != NULL) {
    g_printerr ("highway: %s\n", game.error->message);
    return EXIT_FAILURE;
  }
  g_print ("Best score: %d\n", MAX (game.road.best, game.road.score));
  return EXIT_SUCCESS;
}
