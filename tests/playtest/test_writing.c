/* Writing over a file keeps its owner, its group, its permissions and its links. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "playtest/files.h"
#include "support/rig.h"

enum { OWNER = 61001, COLLEAGUE = 61002, TEAM = 61003 };

static file_bytes bytes_of(const char *text) {
    return (file_bytes){(char *)text, strlen(text)};
}

static bool replace(const char *path, const char *old, const char *text) {
    message_text why;
    return file_replace(path, bytes_of(old), bytes_of(text), &why);
}

static void put_text(FILE *out, const void *text) {
    fputs(text, out);
}

static void assert_holds(const char *path, const char *text) {
    file_bytes bytes = file_read(path);
    assert_non_null(bytes.data);
    assert_string_equal(bytes.data, text);
    bytes_free(&bytes);
}

static void assert_child_succeeds(void) {
    int status = -1;
    assert_true(wait(&status) > 0);
    assert_int_equal(status, 0);
}

TEST(every_name_of_a_linked_file_has_what_was_written) {
    rig r;
    message_text why;
    rig_start(&r, AIM(""));
    rig_write(&r, "real", "first");
    assert_int_equal(link(rig_path(&r, "real"), rig_path(&r, "hard")), 0);
    assert_int_equal(symlink("hard", rig_path(&r, "soft")), 0);
    assert_true(replace(rig_path(&r, "hard"), "first", "a longer text"));
    assert_true(replace(rig_path(&r, "soft"), "a longer text", "short"));
    assert_false(replace(rig_path(&r, "hard"), "stale", "lost"));
    assert_holds(rig_path(&r, "real"), "short");
    assert_true(file_write(rig_path(&r, "hard"), put_text, "last", &why));
    assert_holds(rig_path(&r, "real"), "last");
    assert_true(path_is_link(rig_path(&r, "soft")));
    rig_close(&r);
}

TEST(a_full_disk_leaves_a_linked_file_whole) {
    rig r;
    rig_start(&r, AIM(""));
    const char *path = rig_write(&r, "real", "first");
    assert_int_equal(link(path, rig_path(&r, "hard")), 0);
    if (fork() == 0) {
        _exit(signal(SIGXFSZ, SIG_IGN) == SIG_ERR ||
              setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, 8}) != 0 ||
              replace(path, "first", "more than eight bytes"));
    }
    assert_child_succeeds();
    assert_holds(path, "first");
    rig_close(&r);
}

/* The colleague may make files in the folder in the first round, and not in the second. */
TEST(a_colleague_who_writes_a_shared_file_leaves_it_with_its_owner_and_group) {
    rig r;
    rig_start(&r, AIM(""));
    const char *path = rig_write(&r, "shared", "old");
    if (geteuid() != 0 || chown(path, OWNER, TEAM) != 0) {
        rig_close(&r);
        print_message("Only root can act as two other users.\n");
        skip();
    }
    assert_int_equal(chmod(path, 0660), 0);
    for (int round = 0; round < 2; round++) {
        assert_int_equal(chmod(r.folder, round == 0 ? 0777 : 0755), 0);
        if (fork() == 0) {
            _exit(setgid(TEAM) != 0 || setuid(COLLEAGUE) != 0 ||
                  !replace(path, round == 0 ? "old" : "new", round == 0 ? "new" : "newer"));
        }
        assert_child_succeeds();
        struct stat about;
        assert_int_equal(stat(path, &about), 0);
        assert_true(about.st_uid == OWNER && about.st_gid == TEAM);
        assert_int_equal(about.st_mode & 07777, 0660);
    }
    assert_holds(path, "newer");
    rig_close(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_name_of_a_linked_file_has_what_was_written),
        cmocka_unit_test(a_full_disk_leaves_a_linked_file_whole),
        cmocka_unit_test(a_colleague_who_writes_a_shared_file_leaves_it_with_its_owner_and_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
