package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A bench is one run of the benchmarks: its programs, scratch folder and samples.
type bench struct {
	runs         int
	width        int // of the table being printed
	dir, dataDir string
	measured     map[string]sample
}

// A sample is a program's median time and its largest peak of resident memory.
type sample struct {
	seconds  float64
	spread   float64 // slowest less fastest, as a share of the median
	repeated bool
	bytes    int64
	output   string
	name     string // printed in place of figures that another row gives
}

func (b *bench) build() {
	b.compile(".", "./bare", "./baseline", "./crates", "./empty", "./ends", "./library", "./query", "./real/plain")
	b.compile("..", "./cmd/fewest")
}

func (b *bench) compile(module string, programs ...string) {
	runTool(module, "go", append([]string{"build", "-o", b.dir + "/"}, programs...)...)
}

// file writes a scratch file and returns its path.
func (b *bench) file(name, content string) string {
	path := filepath.Join(b.dir, name)
	check(os.WriteFile(path, []byte(content), 0o644))
	return path
}

// data returns the path of a published file, or prints the row that needs it as missing.
func (b *bench) data(work, name string) (string, bool) {
	path := filepath.Join(b.dataDir, name)
	_, err := os.Stat(path)
	if err != nil {
		b.row(work, "missing "+path)
	}
	return path, err == nil
}

// records returns the fields of each line after the header of a tab-separated file.
func records(path string) (all [][]string) {
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n")[1:] {
		all = append(all, strings.Split(line, "\t"))
	}
	return all
}

// measure runs one of the built programs several times. A baseline that several
// rows share is measured once.
func (b *bench) measure(program string, args ...string) sample {
	key := fmt.Sprint(program, args)
	if _, done := b.measured[key]; !done {
		b.measured[key] = summarise(b.runs, func() sample { return b.once(program, args...) })
	}
	return b.measured[key]
}

// baseline measures a workload on a map and a slice. Only the table of rule files prints its figures.
func (b *bench) baseline(workload string) sample {
	s := b.measure("baseline", workload)
	s.name = "`baseline " + workload + "`"
	return s
}

func summarise(runs int, run func() sample) sample {
	samples := make([]sample, runs)
	for i := range samples {
		samples[i] = run()
	}
	slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.seconds, b.seconds) })
	median := samples[runs/2]
	median.repeated = runs > 1
	median.spread = (samples[runs-1].seconds - samples[0].seconds) / median.seconds
	for _, s := range samples {
		median.bytes = max(median.bytes, s.bytes)
	}
	return median
}

// once times a whole process, unless it ends its output with "seconds N".
func (b *bench) once(program string, args ...string) sample {
	if !filepath.IsAbs(program) {
		program = filepath.Join(b.dir, program)
	}
	var out, complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &out, &complaints
	cmd.Env = append(os.Environ(), "XDG_CACHE_HOME="+filepath.Join(b.dir, "cache"))
	began := time.Now()
	err := cmd.Run()
	s := sample{seconds: time.Since(began).Seconds()}
	// "Impossible" and "gave up" are answers, and are told by their output.
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && (!exited || out.Len() == 0) {
		log.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	if s.bytes = cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss; runtime.GOOS != "darwin" {
		s.bytes <<= 10
	}
	output, seconds, timed := strings.Cut(strings.TrimSpace(out.String()), "\nseconds ")
	if s.output = output; timed {
		s.seconds = must(strconv.ParseFloat(seconds, 64))
	}
	return s
}

func (b *bench) emptyCache() { _ = os.RemoveAll(filepath.Join(b.dir, "cache")) }

// sweep measures the command's sweep, with its output put as the baseline puts it.
func (b *bench) sweep(args ...string) sample {
	s := b.measure("fewest", append([]string{"sweep", "--json"}, args...)...)
	var census struct{ States, Depth int64 }
	decode(s.output, &census)
	s.output = fmt.Sprint(census.States, census.Depth)
	return s
}

func decode(output string, into any) {
	if err := json.Unmarshal([]byte(output), into); err != nil {
		log.Fatalf("%v in %q", err, output)
	}
}
