/* Runs the tests of one file, or just those whose names fit a pattern such as '*pulley*'. */
#include "support/check.h"

static ARRAY(struct CMUnitTest) tests;

void list_test(struct CMUnitTest test)
{
    ARRAY_PUSH(tests, test);
}

int main(int count, char **arguments)
{
    unicode_start();
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return _cmocka_run_group_tests("tests", tests.items, tests.count, NULL, NULL);
}
