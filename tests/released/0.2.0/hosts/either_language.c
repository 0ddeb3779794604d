/* A host in the common part of C99 and C++17, to show that the header serves both. */
#include "aimkit.h"

#include <stdio.h>

int main(void) {
    aim_problem problem = aim_default_problem();
    problem.weapon.speed = 5;
    problem.target.position.x = 4;
    problem.target.velocity.y = 3;
    aim_shot shot = aim_intercept(&problem);
    printf("%.3f\n", shot.flight_time);
    return shot.status != AIM_OK;
}
