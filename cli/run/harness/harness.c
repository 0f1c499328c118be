/* Follows the user's file, and is called by serve.c. SOLVE calls the user's function. */
#undef int

void harness_start(const void *middle_row);

long long harness_solve(int harness_rows, int harness_cols, int **harness_pointers,
                        int *harness_sizes) {
    harness_start(NULL);
    return SOLVE;
}
