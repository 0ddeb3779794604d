/* A world with one shooter and one target, whose log, memory and files a test can look at. */
#include "support/rig.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static void *counted_resize(void *user, void *block, size_t old_size, size_t new_size) {
    rig *r = user;
    if (new_size == 0) {
        r->bytes -= old_size;
        free(block);
        return NULL;
    }
    r->allocations++;
    if (r->fail_from && r->allocations - r->fail_from < r->fail_count) return NULL;
    block = realloc(block, new_size);
    r->bytes += new_size - old_size;
    return block;
}

static void keep_log(void *user, aim_log_level level, const char *message) {
    rig *r = user;
    r->errors += level == AIM_LOG_ERROR;
    if (level == AIM_LOG_PRINT) snprintf(r->printed, sizeof r->printed, "%s", message);
}

static void keep_warning(void *user, const aim_message *message) {
    rig *r = user;
    if (message->level != AIM_LOG_WARNING) return;
    r->warnings++;
    snprintf(r->warning, sizeof r->warning, "%s", message->text);
}

void rig_init(rig *r) {
    *r = (rig){
        .world_def = aim_default_world_def(), aim_default_target_def(), aim_default_shooter_def()};
    r->world_def.allocator = (aim_allocator){counted_resize, r};
    r->world_def.user = r;
    r->world_def.log = keep_log;
    r->world_def.log_message = keep_warning;
    r->shooter_def.weapon.speed = 20;
}

static void populate(rig *r, aim_behaviour behaviour) {
    r->shooter_def.behaviour = r->behaviour = behaviour;
    r->target = aim_target_create(r->world, &r->target_def);
    r->shooter = aim_shooter_create(r->world, &r->shooter_def);
    assert_true(behaviour.id && r->target.id && r->shooter.id);
}

void rig_open(rig *r, const char *source) {
    r->world = aim_world_create(&r->world_def);
    populate(r, aim_behaviour_load_source(r->world, "test.lua", source, strlen(source)));
}

void rig_open_file(rig *r, const char *path) {
    r->world = aim_world_create(&r->world_def);
    populate(r, aim_behaviour_load(r->world, path));
}

void rig_start(rig *r, const char *source) {
    rig_init(r);
    rig_open(r, source);
    rig_see(r, 0, ak_vec(30, 0, 0));
}

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    return remove(path);
}

void rig_close(rig *r) {
    aim_world_destroy(r->world);
    if (r->folder[0]) nftw(r->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    assert_int_equal(r->bytes, 0);
}

void rig_see(rig *r, double time, aim_vec3 position) {
    r->now = time;
    assert_int_equal(aim_world_tick(r->world, time), AIM_OK);
    assert_int_equal(aim_target_observe(r->world, r->target, position), AIM_OK);
}

void rig_approach(rig *r, aim_motion motion) {
    double start = r->now + 1;
    aim_target_jump(r->world, r->target);
    for (int i = 0; i <= 60; i++) rig_see(r, start + i / 60.0, motion_after(motion, i / 60.0 - 1));
}

void rig_follow(rig *r, aim_motion motion, double seconds) {
    double start = r->now;
    for (int i = 1; i <= (int)lround(seconds * 60); i++)
        rig_see(r, start + i / 60.0, motion_after(motion, i / 60.0));
}

aim_shot rig_fire(rig *r) {
    return aim_shooter_fire(r->world, r->shooter, r->target, r->pose);
}

const char *rig_error(rig *r) {
    return aim_behaviour_error(r->world, r->behaviour);
}

const char *rig_says(rig *r) {
    r->printed[0] = '\0';
    if (rig_fire(r).status == AIM_SCRIPT_ERROR) fail_msg("%s", rig_error(r));
    return r->printed;
}

const char *rig_path(rig *r, const char *name) {
    static char paths[4][600];
    static int next;
    if (!r->folder[0]) {
        const char *base = getenv("TMPDIR");
        snprintf(r->folder, sizeof r->folder, "%s/aimkit test \xC3\xA9 XXXXXX",
                 base ? base : "/tmp");
        assert_non_null(mkdtemp(r->folder));
    }
    char *path = paths[next++ % 4];
    snprintf(path, sizeof paths[0], "%s/%s", r->folder, name);
    return path;
}

const char *rig_write_bytes(rig *r, const char *name, const char *bytes, size_t size) {
    const char *path = rig_path(r, name);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *rig_write(rig *r, const char *name, const char *text) {
    return rig_write_bytes(r, name, text, strlen(text));
}

void rig_reload(rig *r, int times) {
    for (int i = 0; i < times; i++) aim_world_reload(r->world);
}

aim_status rig_replace(rig *r, const char *source) {
    return aim_behaviour_replace(r->world, r->behaviour, source, strlen(source));
}

size_t rig_save(rig *r, void *buffer, size_t capacity) {
    size_t size = 0;
    assert_int_equal(aim_world_save(r->world, buffer, capacity, &size), AIM_OK);
    return size;
}

void rig_save_and_restore(rig *r) {
    static char saved[1 << 16];
    size_t size = rig_save(r, saved, sizeof saved);
    assert_int_equal(aim_world_restore(r->world, saved, size), AIM_OK);
}
