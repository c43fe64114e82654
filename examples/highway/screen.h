/* The terminal: keys in, and the road or the menu out. */
#pragma once

#include "menu.h"
#include "road.h"

/* FALSE if this is not a terminal. */
gboolean screen_open (void);
void screen_close (void);

/* A key in lower case, with the arrows as w, a, s and d; 0 if none is waiting. */
gchar screen_read_key (void);

void screen_draw (const Road *road, const Menu *menu);
