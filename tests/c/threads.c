// Calls from several threads and from inside a callback. Threads only note what happened; the test checks it.
#define _POSIX_C_SOURCE 200809L
#include "test.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>

#define LOAD(flag) __atomic_load_n(&(flag), __ATOMIC_SEQ_CST)
#define ADD_ONE(flag) __atomic_add_fetch(&(flag), 1, __ATOMIC_SEQ_CST)

typedef struct Ticker {
    pthread_t thread;
    FhWorld world;
    int ticks_wanted, ticks_done;
    FhStatus status;
} Ticker;

static void *tick_on(void *argument) {
    Ticker *ticker = argument;
    while (LOAD(ticker->ticks_done) < ticker->ticks_wanted &&
           (ticker->status = fh_world_tick(ticker->world, DT)) == FH_OK)
        ADD_ONE(ticker->ticks_done);
    return NULL;
}

static void start(Ticker *ticker, FhWorld ticked, int ticks) {
    *ticker = (Ticker){.world = ticked, .ticks_wanted = ticks};
    CHECK(pthread_create(&ticker->thread, NULL, tick_on, ticker) == 0);
}

static FhStatus finish(Ticker *ticker) {
    CHECK(pthread_join(ticker->thread, NULL) == 0);
    return ticker->status;
}

// A new world in which a crowd runs at a wall. Each member gets the callback, if there is one.
static FhWorld crowd(int size, FhVelocityCallback callback, void *user) {
    FhWorld fixture = world, made = world = new_world();
    add_floor();
    add_wall(0.5);
    for (int i = 0; i < size; i++) {
        FhCharacter character = add_character(character_at(-(i % 10), SKIN, i / 10));
        OK(fh_character_set_velocity_callback(world, character, callback, user));
        walk(character, 3, 0.1f * (float)(i % 7 - 3), 0);
    }
    world = fixture;
    return made;
}

static uint64_t final_hash(FhWorld ticked, int ticks) {
    while (ticks--) OK(fh_world_tick(ticked, DT));
    uint64_t hash = hash_of(ticked);
    OK(fh_world_destroy(ticked));
    return hash;
}

TEST(threads_that_share_a_world_take_turns) {
    FhWorld shared = crowd(20, NULL, NULL);
    Ticker tickers[4];
    for (int i = 0; i < 4; i++) start(&tickers[i], shared, 50);
    for (int i = 0; i < 4; i++) CHECK(finish(&tickers[i]) == FH_OK);
    CHECK(final_hash(shared, 0) == final_hash(crowd(20, NULL, NULL), 4 * 50));
}

TEST(the_thread_count_does_not_change_a_result) {
    FhWorld parallel = crowd(300, NULL, NULL);
    OK(fh_world_set_threads(parallel, 8));
    CHECK(final_hash(parallel, 40) == final_hash(crowd(300, NULL, NULL), 40));
}

typedef struct Gate {
    int entered, open;
} Gate;

static void wait_at_gate(void *user, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    Gate *gate = user;
    (void)projection, (void)hits, (void)count, (void)stride;
    ADD_ONE(gate->entered);
    while (!LOAD(gate->open)) sched_yield();
}

TEST(a_world_held_in_a_tick_holds_up_no_other) {
    Gate gate = {0, 0};
    Ticker held;
    uint64_t expected = final_hash(crowd(5, NULL, NULL), 30);
    start(&held, crowd(1, wait_at_gate, &gate), 30);
    while (!LOAD(gate.entered)) sched_yield();
    // Enough worlds at once to make the table of them grow.
    FhWorld others[100];
    for (int i = 0; i < 100; i++) others[i] = new_world();
    for (int i = 0; i < 100; i++) OK(fh_world_destroy(others[i]));
    uint64_t meanwhile = final_hash(crowd(5, NULL, NULL), 30);
    ADD_ONE(gate.open);
    CHECK(finish(&held) == FH_OK && meanwhile == expected);
    OK(fh_world_destroy(held.world));
}

TEST(a_world_can_be_destroyed_while_another_thread_ticks_it) {
    for (int round = 0; round < 10; round++) {
        Ticker ticker;
        start(&ticker, crowd(20, NULL, NULL), 1 << 30);
        while (LOAD(ticker.ticks_done) < round) sched_yield();
        OK(fh_world_destroy(ticker.world));
        CHECK(finish(&ticker) == FH_ERROR_INVALID_HANDLE);
    }
}

typedef struct Reentry {
    FhWorld own, other;
    pthread_t caller;
    int calls, wrong;
} Reentry;

static void call_back_in(void *user, FhProjection *projection, const FhHit *hits, size_t count, size_t stride) {
    Reentry *reentry = user;
    (void)hits, (void)count, (void)stride;
    reentry->calls++;
    reentry->wrong += !pthread_equal(pthread_self(), reentry->caller);
    reentry->wrong += fh_world_tick(reentry->own, DT) != FH_ERROR_BUSY;
    reentry->wrong += fh_character_destroy(reentry->own, projection->character) != FH_ERROR_BUSY;
    reentry->wrong += fh_world_destroy(reentry->own) != FH_ERROR_BUSY;
    reentry->wrong += fh_world_tick(reentry->other, DT) != FH_ERROR_BUSY;
    reentry->wrong += !strstr(fh_last_error(), "callback");
}

TEST(a_callback_runs_on_the_calling_thread_and_cannot_call_back_in) {
    Reentry reentry = {.other = world, .caller = pthread_self()};
    reentry.own = crowd(300, call_back_in, &reentry);
    OK(fh_world_set_threads(reentry.own, 4));
    uint64_t hash = final_hash(reentry.own, 10);
    CHECK(reentry.calls > 0 && reentry.wrong == 0);
    Gate gate = {0, 1};
    CHECK(hash == final_hash(crowd(300, wait_at_gate, &gate), 10));
}

TEST(each_thread_has_its_own_last_error) {
    Ticker ticker;
    FAILS(fh_world_tick(world, -1), FH_ERROR_INVALID_ARGUMENT, "dt");
    const char *message = fh_last_error();
    start(&ticker, (FhWorld){0}, 1);
    CHECK(finish(&ticker) == FH_ERROR_INVALID_HANDLE);
    OK(fh_world_tick(world, DT));
    CHECK(strstr(message, "dt is -1"));
}

#ifdef __linux__
static int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    CHECK(tasks);
    for (struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}

// The kernel can list a thread for a moment after it has been joined.
static int settles_at(int count) {
    for (int tries = 0; tries < 100000 && thread_count() != count; tries++) sched_yield();
    return thread_count() == count;
}

TEST(threads_exist_only_while_they_are_asked_for) {
    FhWorld busy = crowd(300, NULL, NULL);
    OK(fh_world_tick(busy, DT));
    CHECK(settles_at(1));
    OK(fh_world_set_threads(busy, 4));
    OK(fh_world_tick(busy, DT));
    CHECK(thread_count() > 1);
    OK(fh_world_set_threads(busy, 1));
    CHECK(settles_at(1));
    OK(fh_world_set_threads(busy, 4));
    final_hash(busy, 1);
    CHECK(settles_at(1));
}
#endif
