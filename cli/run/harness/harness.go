// Serves harnessSolve, which a generated file ties to the user's function.
package main

import (
	harnessJson "encoding/json"
	harnessFmt "fmt"
	harnessOs "os"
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
	requests := harnessJson.NewDecoder(harnessOpen("DUNGEON_GRIDS", harnessOs.O_RDONLY))
	replies := harnessOpen("DUNGEON_REPLIES", harnessOs.O_WRONLY)
	harnessFmt.Fprintln(replies, "ready")
	for {
		var grid [][]int
		if requests.Decode(&[]interface{}{nil, nil, nil, &grid}) != nil {
			return
		}
		start := harnessTime.Now()
		answer := harnessSolve(grid)
		harnessFmt.Fprintf(replies, "%v\t%d\n", answer, harnessTime.Since(start).Nanoseconds())
	}
}
