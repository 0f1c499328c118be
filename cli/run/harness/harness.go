// Serves harnessSolve, which a generated file ties to the user's function.
package main

import (
	harnessBufio "bufio"
	harnessFmt "fmt"
	harnessOs "os"
	harnessStrconv "strconv"
	harnessTime "time"
)

// harnessOrdered is for the min and max that an older Go is given.
type harnessOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~uintptr | ~float32 | ~float64 | ~string
}

func harnessOpen(variable string, mode int) *harnessOs.File {
	pipe, failure := harnessOs.OpenFile(harnessOs.Getenv(variable), mode, 0)
	if failure != nil {
		panic(failure)
	}
	return pipe
}

func harnessServe() {
	words := harnessBufio.NewScanner(harnessOpen("DUNGEON_GRIDS", harnessOs.O_RDONLY))
	words.Split(harnessBufio.ScanWords)
	number := func() int {
		if !words.Scan() {
			harnessOs.Exit(0)
		}
		value, _ := harnessStrconv.Atoi(words.Text())
		return value
	}
	replies := harnessOpen("DUNGEON_REPLIES", harnessOs.O_WRONLY)
	harnessFmt.Fprintln(replies, "ready")
	for {
		grid := make([][]int, number())
		cols, _ := number(), number()
		for r := range grid {
			grid[r] = make([]int, cols)
			for c := range grid[r] {
				grid[r][c] = number()
			}
		}
		start := harnessTime.Now()
		answer := harnessSolve(grid)
		harnessFmt.Fprintf(replies, "%v\t%d\n", answer, harnessTime.Since(start).Nanoseconds())
	}
}
