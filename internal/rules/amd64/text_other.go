//go:build !amd64 || !(unix || windows)

package amd64

import "errors"

func mapPages(int) ([]byte, error) { return nil, errors.ErrUnsupported }

func unmapPages([]byte) {}

func makeExecutable([]byte) error { return errors.ErrUnsupported }

func call(*byte, *int64, *int64, int) {}
