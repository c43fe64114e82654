/* The ranges of a design's numbers, as `min, max`: wide, yet nothing that is made of such numbers
 * can overflow a float. The compiler refuses a constant outside them, and what varies is clamped.
 */
#pragma once

#define WOPR_MAX_TIME_S 3600.0
#define WOPR_MAX_GAIN 1000.0
#define WOPR_MIN_FILTER_HZ 1.0
#define WOPR_MAX_HZ 100000.0
#define WOPR_MIN_PITCH (1.0 / 16)
#define WOPR_MAX_PITCH 16.0

/* As good as never, so that a wait of 1 / 0 does not end. */
#define WOPR_MAX_WAIT 1e9

#define WOPR_RANGE_ANY -1e9, 1e9
#define WOPR_RANGE_GAIN -WOPR_MAX_GAIN, WOPR_MAX_GAIN
#define WOPR_RANGE_SEND 0, WOPR_MAX_GAIN
#define WOPR_RANGE_PAN -1, 1
#define WOPR_RANGE_TIME 0, WOPR_MAX_TIME_S
#define WOPR_RANGE_FILTER WOPR_MIN_FILTER_HZ, WOPR_MAX_HZ
#define WOPR_RANGE_Q 0.05, 100
#define WOPR_RANGE_RATE 0, 20000
#define WOPR_RANGE_DEVIATION -WOPR_MAX_HZ, WOPR_MAX_HZ
#define WOPR_RANGE_CENTS -12000, 12000
#define WOPR_RANGE_DISTANCE 0, 1e9
#define WOPR_RANGE_DEPTH 0, 1
#define WOPR_RANGE_WIDTH 0, 1
#define WOPR_RANGE_PITCH WOPR_MIN_PITCH, WOPR_MAX_PITCH
#define WOPR_RANGE_BUS_GAIN 0, 100
#define WOPR_RANGE_BUS_WET 0, 10

/* Of the music. */
#define WOPR_RANGE_LFO_RATE 0, 100 /* it is read once a block */
#define WOPR_RANGE_EVERY 0.01, WOPR_MAX_WAIT
#define WOPR_RANGE_BEATS 1.0 / 64, WOPR_MAX_WAIT
#define WOPR_RANGE_LENGTH 0.01, WOPR_MAX_TIME_S
#define WOPR_RANGE_LOOP 0, 1000000
