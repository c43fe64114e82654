#include "menu.h"

void
menu_init (Menu *menu, Sound *sound)
{
  static const gchar *const buses[N_SLIDERS] = {"master", "music", "effects", "traffic"};

  *menu = (Menu){.sound = sound};
  for (gint i = 0; i < N_SLIDERS; i++)
    menu->sliders[i] = (Slider){buses[i], SLIDER_STEPS};
}

/* The clicks have a bus of their own, which is never paused. */
void
menu_toggle (Menu *menu)
{
  menu->is_open = !menu->is_open;
  sound_set_paused (menu->sound, "road", menu->is_open);
  sound_set_paused (menu->sound, "music", menu->is_open);
  sound_play (menu->sound, "click", NULL);
}

void
menu_choose (Menu *menu, gint rows)
{
  menu->chosen = (menu->chosen + rows + N_SLIDERS) % N_SLIDERS;
  sound_play (menu->sound, "click", NULL);
}

void
menu_slide (Menu *menu, gint steps)
{
  Slider *slider = &menu->sliders[menu->chosen];
  gdouble share;

  slider->steps = CLAMP (slider->steps + steps, 0, SLIDER_STEPS);
  share = (gdouble) slider->steps / SLIDER_STEPS;
  sound_set_volume (menu->sound, slider->bus, share);
  sound_play (menu->sound, "click", "slider", G_TYPE_DOUBLE, share, NULL);
}
