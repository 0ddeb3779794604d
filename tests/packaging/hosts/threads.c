/* Runs two fights at once, then in turn, and compares. Usage: threads BEHAVIOUR... */
#include <pthread.h>
#include <stdio.h>

#include "fight.h"

typedef struct job {
    fight_def def;
    uint64_t hash;
    pthread_t thread;
} job;

static void *work(void *argument) {
    job *j = argument;
    j->hash = fight_run(j->def);
    return NULL;
}

/* The threads go first, so that they would race on anything that is set up on first use. */
int main(int argc, char **argv) {
    job jobs[2];
    for (int i = 0; i < 2; i++) {
        jobs[i].def = (fight_def){argv + 1, argc - 1, 8, (uint64_t)i + 1, NULL};
        if (pthread_create(&jobs[i].thread, NULL, work, &jobs[i]) != 0) return 1;
    }
    for (int i = 0; i < 2; i++) pthread_join(jobs[i].thread, NULL);
    for (int i = 0; i < 2; i++) puts(jobs[i].hash == fight_run(jobs[i].def) ? "same" : "differs");
    puts(jobs[0].hash != jobs[1].hash ? "seeds matter" : "seeds are ignored");
    return 0;
}
