// Loads the library that its argument names, uses it with threads, and unloads it, as an editor does on each reload.
// The thread that made the calls ends only afterwards, so a destructor that the library left on it would crash.
#define _POSIX_C_SOURCE 200809L
#include <foothold.h>

#include <dirent.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))
#define CALL(name, ...) (__extension__(__typeof__(&name)) dlsym(library, #name))(__VA_ARGS__)

static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

static void *use_and_unload(void *path) {
    void *library = dlopen(path, RTLD_NOW);
    REQUIRE(library);
    FhWorldDesc settings;
    FhCharacterDesc walker;
    FhWorld world;
    FhCharacter character;
    REQUIRE(CALL(fh_world_desc_init, &settings, sizeof settings) == FH_OK);
    REQUIRE(CALL(fh_character_desc_init, &walker, sizeof walker) == FH_OK);
    settings.threads = 4;
    REQUIRE(CALL(fh_world_create, &settings, &world) == FH_OK);
    for (; walker.position.x < 300; walker.position.x++)
        REQUIRE(CALL(fh_character_create, world, &walker, &character) == FH_OK);
    REQUIRE(CALL(fh_world_tick, world, 0.1f) == FH_OK);
    REQUIRE(CALL(fh_world_tick, world, -1) == FH_ERROR_INVALID_ARGUMENT);
    REQUIRE(thread_count() > 2);
    REQUIRE(CALL(fh_world_destroy, world) == FH_OK);
    REQUIRE(dlclose(library) == 0);
    return NULL;
}

int main(int argc, char **argv) {
    REQUIRE(argc == 2);
    for (int round = 0; round < 5; round++) {
        pthread_t host;
        REQUIRE(pthread_create(&host, NULL, use_and_unload, argv[1]) == 0 && pthread_join(host, NULL) == 0);
        // The kernel can list a thread for a moment after it has been joined.
        for (int tries = 0; tries < 100000 && thread_count() != 1; tries++) sched_yield();
        REQUIRE(thread_count() == 1);
    }
    return 0;
}
