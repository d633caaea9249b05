/* Pacing and quality, over a simulated link on a simulated clock. */
#include "support/check.h"
#include "term/pacer.h"

enum { FPS = 30, QUESTION_BYTES = 4, MOST_REPLIES = 1 << 14 };

typedef struct {
    Pacer pacer;
    Quality quality;
    double rate, round_trip;
    bool is_mute;
    double now, link_free, next_frame;
    double replies[MOST_REPLIES];
    size_t asked, answered;
    /* Over the last run: */
    double fps, worst_queue;
    int changes;
} Simulation;

static Simulation sim;

static void send_bytes(size_t bytes)
{
    sim.link_free = greater(sim.link_free, sim.now) + (double)bytes / sim.rate;
    sim.worst_queue = greater(sim.worst_queue, sim.link_free - sim.now);
    if (pacer_asks(&sim.pacer) && !sim.is_mute)
        sim.replies[sim.asked++ % MOST_REPLIES] = sim.link_free + sim.round_trip;
    pacer_sent(&sim.pacer, sim.now, bytes);
}

static void run_for(double seconds)
{
    static const size_t FRAME_BYTES[] = {1970, 750, 400};
    sim.fps = sim.worst_queue = 0;
    sim.changes = 0;
    for (long step = lround(seconds * 1000); step > 0; step--) {
        sim.now += 0.001;
        for (; sim.answered < sim.asked && sim.replies[sim.answered % MOST_REPLIES] <= sim.now;
             sim.answered++)
            pacer_replied(&sim.pacer, sim.now);
        if (pacer_wants_lone_query(&sim.pacer))
            send_bytes(QUESTION_BYTES);
        if (sim.now < sim.next_frame || sim.now < pacer_ready_at(&sim.pacer, sim.now))
            continue;
        const QualityLevel level = sim.quality.level;
        send_bytes(FRAME_BYTES[level]);
        quality_observe(&sim.quality, sim.now, (double)FRAME_BYTES[level], pacer_rate(&sim.pacer));
        sim.changes += sim.quality.level != level;
        sim.fps += 1 / seconds;
        sim.next_frame = sim.now + 1.0 / FPS;
    }
}

static void open_link(double bits_a_second, double round_trip, double limit, bool is_mute)
{
    sim = (Simulation){.rate = bits_a_second / 8, .round_trip = round_trip, .is_mute = is_mute};
    sim.pacer = (Pacer){.limit = limit, .fallback = 6000, .can_ask = true};
    sim.quality = (Quality){.fps = FPS, .has_detail = true, .has_colour = true};
}

static void settle(void)
{
    send_bytes(QUESTION_BYTES);
    run_for(8);
    run_for(20);
}

static void connect_at(double bits_a_second, double round_trip, double limit, bool is_mute)
{
    open_link(bits_a_second, round_trip, limit, is_mute);
    settle();
}

TEST(a_fast_link_gets_every_frame_in_full_whatever_its_round_trip)
{
    for (int far = 0; far <= 1; far++) {
        connect_at(1e6, far ? 0.15 : 0.001, INFINITY, false);
        assert_true(sim.fps >= 25 && sim.quality.level == QUALITY_FULL);
        assert_at_most(sim.worst_queue, 0.05);
    }
}

TEST(a_slow_link_gives_up_detail_and_builds_no_queue)
{
    connect_at(56000, 0.001, INFINITY, false);
    assert_true(sim.fps >= 12 && sim.quality.level == QUALITY_PLAIN_ASCII && sim.changes == 0);
    assert_at_most(sim.worst_queue, 0.15);
    connect_at(9600, 0.001, INFINITY, false);
    assert_true(sim.fps >= 2);
    assert_at_most(sim.worst_queue, 0.5);
}

TEST(the_first_question_travels_alone_but_is_not_waited_for)
{
    open_link(9600, 0.001, INFINITY, true);
    send_bytes(QUESTION_BYTES);
    const double ready = pacer_ready_at(&sim.pacer, 0);
    assert_true(ready > 0.005);
    assert_at_most(ready, 0.02);
}

TEST(a_local_terminal_gets_its_first_frame_at_once_and_whole)
{
    Pacer pacer = {.limit = INFINITY, .fallback = 50000, .can_ask = true};
    pacer_sent(&pacer, 0, QUESTION_BYTES);
    assert_at_most(pacer_ready_at(&pacer, 0), 0);
    assert_true(pacer_packet_bytes(&pacer) >= 1970);
}

TEST(output_ahead_of_the_first_question_leaves_no_lasting_queue)
{
    for (int tenths = 1; tenths <= 20; tenths++) {
        open_link(tenths % 2 ? 9600 : 56000, 0.05, INFINITY, false);
        sim.link_free = tenths / 10.0; /* a login message, say */
        settle();
        assert_near(sim.pacer.round_trip, 0.05, 0.01);
        assert_at_most(sim.worst_queue, 400 / sim.rate + 0.05); /* one plain frame */
    }
}

TEST(two_small_replies_at_once_do_not_prove_a_link_fast)
{
    open_link(9600, 0, INFINITY, true);
    send_bytes(QUESTION_BYTES);
    send_bytes(70);
    send_bytes(1200);
    pacer_replied(&sim.pacer, 0.1);
    pacer_replied(&sim.pacer, 0.1);
    assert_true(pacer_ready_at(&sim.pacer, 0.1) >= sim.link_free);
    assert_at_most((double)pacer_packet_bytes(&sim.pacer), sim.rate); /* a second's worth */
}

TEST(quality_follows_the_link_down_and_up)
{
    connect_at(1e6, 0.02, INFINITY, false);
    sim.rate = 7000;
    run_for(10);
    assert_int_equal(sim.quality.level, QUALITY_PLAIN_ASCII);
    assert_at_most(sim.worst_queue,
                   4 * 1970 / sim.rate); /* four frames leave before a reply is late */
    sim.rate = 125000;
    run_for(20);
    assert_int_equal(sim.quality.level, QUALITY_FULL);
}

TEST(quality_does_not_flicker_at_any_speed)
{
    for (int kilobits = 40; kilobits < 600; kilobits += 20) {
        connect_at(kilobits * 1000.0, 0.03, INFINITY, false);
        assert_int_equal(sim.changes, 0);
    }
}

TEST(a_mute_terminal_and_a_multiplexer_get_a_budget)
{
    connect_at(1e6, 0, INFINITY, true);
    assert_near(sim.fps * 400, 6000, 200);
    connect_at(1e9, 0, 3000, false);
    assert_near(sim.fps * 400, 3000, 200);
}

TEST(replies_that_stop_do_not_freeze_the_picture)
{
    connect_at(1e6, 0.01, INFINITY, false);
    sim.is_mute = true;
    run_for(6);
    run_for(5);
    assert_true(sim.fps >= 10);
}

TEST(lost_replies_cost_only_a_moment)
{
    Pacer pacer = {.limit = INFINITY, .fallback = 6000, .can_ask = true};
    for (int i = 0; i < 30; i++) {
        pacer_sent(&pacer, i / 30.0, 2000);
        if (i < 25)
            pacer_replied(&pacer, i / 30.0 + 0.001);
    }
    const double probed = pacer_probe_at(&pacer);
    assert_at_most(probed, 1.3);
    pacer_probed(&pacer, probed);
    pacer_probe_returned(&pacer, probed + 0.001);
    assert_int_equal(pacer_owed(&pacer), 0);
    assert_at_most(pacer_ready_at(&pacer, probed + 0.001), 1.3);
    assert_true(pacer_rate(&pacer) > 60000);
}
