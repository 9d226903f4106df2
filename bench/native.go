package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const boostHeader = "boost/unordered/unordered_flat_set.hpp"

// missing says which of the tools is not installed, or nothing if they all are.
func missing(tools ...string) string {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil {
			return "missing " + tool
		}
	}
	return ""
}

func missingSpin() string { return missing("spin", "gcc") }

func missingBoost() string {
	lack := missing("g++")
	if lack == "" && exec.Command("g++", "-E", "-x", "c++", "-include", boostHeader, os.DevNull).Run() != nil {
		return "missing " + boostHeader
	}
	return lack
}

// compileCpp builds peers/NAME.cpp as the program NAME.
func (b *bench) compileCpp(name string) {
	runTool(".", "g++", "-std=c++17", "-O3", "-march=native", "-DNDEBUG", "-pthread", "-Wall", "-Wextra", "-Werror",
		"peers/"+name+".cpp", "-o", filepath.Join(b.dir, name))
}

func runTool(dir, tool string, args ...string) {
	cmd := exec.Command(tool, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		log.Fatalf("%v: %v (run this in the bench folder)\n%s", cmd, err, output)
	}
}
