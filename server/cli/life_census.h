/* `gridhall life identify` and `gridhall life census`. */
#pragma once

int life_identify_main(int argc, char **argv);
int life_census_main(int argc, char **argv);
