// As harness.c, with the grid in vectors too. `int` may be the user's macro for a wider type.
extern "C" void harness_start(const void *middle_row);

extern "C" long long harness_solve(signed harness_rows, signed harness_cols,
                                   signed **harness_pointers, signed *harness_sizes) {
    std::vector<std::vector<int>> harness_grid;
    for (signed harness_r = 0; harness_r < harness_rows; harness_r++)
        harness_grid.emplace_back(harness_pointers[harness_r],
                                  harness_pointers[harness_r] + harness_cols);
    std::cout << std::unitbuf;
    harness_start(sizeof(int) == sizeof(signed) ? harness_grid[harness_rows / 2].data() : nullptr);
    return SOLVE;
}
