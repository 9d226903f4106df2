package main

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// The 15-puzzle's layers, from Korf and Schultze, "Large-Scale Parallel Breadth-First Search" (2005).
var fifteenLayers = []uint64{
	1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948, 3938, 7808, 15544, 30821, 60842, 119000, 231844,
	447342, 859744, 1637383, 3098270, 5802411, 10783780, 19826318, 36142146, 65135623, 116238056,
}

const baselineSlideStates = 1_814_400

// A savedSweep is a sweep of the 15-puzzle into a new folder.
type savedSweep struct {
	sample
	states                uint64
	peakFolder, endFolder int64
}

func (b *bench) sweepTiles(program, memory string) (s savedSweep) {
	dir := filepath.Join(b.dir, "tiles")
	s.sample = summarise(b.runs, func() sample {
		defer os.RemoveAll(dir)
		done := make(chan sample)
		go func() {
			done <- b.once(program, "sweep", "slide", "--size", "4x4", "--max-depth", "27", "--memory", memory, "--dir", dir, "--json")
		}()
		for {
			select {
			case run := <-done:
				s.endFolder = sizeOf(dir)
				return run
			case <-time.After(20 * time.Millisecond):
				s.peakFolder = max(s.peakFolder, sizeOf(dir))
			}
		}
	})
	var census struct {
		States uint64
		Layers []uint64
	}
	decode(s.output, &census)
	expect(program+" --dir", slices.Equal(census.Layers, fifteenLayers), true)
	s.states = census.States
	return s
}

func sizeOf(dir string) (bytes int64) {
	entries, _ := os.ReadDir(dir) // it may not be there yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func disk(b *bench) {
	ours, baseline := b.sweepTiles("fewest", "256M"), b.baseline("slide")
	b.row("`sweep slide --size 4x4 --max-depth 27 --memory 256M --dir d`, in states a second",
		ratio(float64(ours.states)/ours.seconds/(baselineSlideStates/baseline.seconds)), ours, baseline)
	b.row("The same with `--memory 64M`", "", b.sweepTiles("fewest", "64M"))
	each := func(bytes int64) float64 { return float64(bytes) / float64(ours.states) }
	b.row("The folder, in bytes a state", fmt.Sprintf("%.1f at its peak, %.1f at the end", each(ours.peakFolder), each(ours.endFolder)))
	random, edges := rand.New(rand.NewPCG(150, 0)), new(strings.Builder)
	const nodes = 150_000
	for edge := range 4 * nodes {
		fmt.Fprintln(edges, edge/4, random.IntN(nodes), 1+random.IntN(1e6))
	}
	fmt.Fprintln(edges, nodes, 0, 1) // so that the target is known, and out of reach
	solve := []string{"solve", "graph", b.file("costs", edges.String()), "--weighted", "--from", "0", "--to", fmt.Sprint(nodes), "-q"}
	saved, plain := b.once("fewest", append(solve, "--dir", filepath.Join(b.dir, "costs-dir"))...), b.measure("fewest", append(solve, "--strategy", "astar")...)
	b.row("A search of a graph on `--dir`, through 150,000 different costs, against one in memory", timesTheTime(saved.seconds/plain.seconds), saved, plain)
}

func cluster(b *bench) {
	if lack := missing("temporal"); lack != "" {
		b.row("Two one-core workers", lack)
		return
	}
	b.compile("../cluster", "./cmd/fewest-cluster")
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().(*net.TCPAddr)
	check(listener.Close())
	check(os.Setenv("TEMPORAL_ADDRESS", address.String()))
	defer background(exec.Command("temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", fmt.Sprint(address.Port)))()
	for tries := 0; tries < 100 && exec.Command("temporal", "workflow", "count").Run() != nil; tries++ {
		time.Sleep(200 * time.Millisecond)
	}
	var by [2]sample
	for i := range by {
		worker := exec.Command(filepath.Join(b.dir, "fewest-cluster"), "worker", "--memory", "128M")
		worker.Env = append(os.Environ(), "GOMAXPROCS=1")
		defer background(worker)()
		by[i] = b.sweepTiles("fewest-cluster", "256M").sample
	}
	alone := b.sweepTiles("fewest", "256M")
	b.row("Two one-core workers, against one", ratio(by[0].seconds/by[1].seconds), by[1], by[0])
	b.row("The same, against `--dir` on two cores", timesTheTime(by[1].seconds/alone.seconds), above, "the sweep on disk")
}

func background(cmd *exec.Cmd) (stop func()) {
	check(cmd.Start())
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
}
