/* Readers for the kinds of value that a flag can take. Each is a flag_reader. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "cli/options.h"
#include "playtest/options.h"

flag_reader read_positive, read_not_negative, read_signed, read_rate; /* double */
flag_reader read_seed;                                                /* uint64_t */
flag_reader read_pellets;                                             /* int */
flag_reader read_vector, read_gravity;                                /* aim_vec3 */
flag_reader read_arc;                                                 /* aim_arc */
flag_reader read_integrator;                                          /* aim_integrator */
flag_reader read_setting;                                             /* setting_list */

#endif
