//go:build !linux

package machine

import "github.com/shirou/gopsutil/v4/mem"

func systemMemory() (uint64, error) {
	system, err := mem.VirtualMemory()
	if err != nil {
		return 0, err
	}
	return system.Available, nil
}

func leftUnderLimits() []uint64 { return nil }
