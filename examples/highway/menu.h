/* The pause menu, and its volume sliders. */
#pragma once

#include "sound.h"

#define N_SLIDERS 4
#define SLIDER_STEPS 10

typedef struct {
  const gchar *bus;
  gint steps;
} Slider;

typedef struct {
  Sound *sound;
  Slider sliders[N_SLIDERS];
  gint chosen;
  gboolean is_open;
} Menu;

void menu_init (Menu *menu, Sound *sound);
void menu_toggle (Menu *menu);
void menu_choose (Menu *menu, gint rows);
void menu_slide (Menu *menu, gint steps);
