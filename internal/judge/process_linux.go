package judge

import "syscall"

// dieWithParent covers the signals that cannot be caught.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
