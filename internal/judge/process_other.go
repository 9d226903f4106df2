//go:build !unix

package judge

import (
	"os"
	"os/exec"
)

func isolate(*exec.Cmd) {}

func killGroup(leader *os.Process) { _ = leader.Kill() } // it may have ended
