//go:build !linux

package blobstore

import "syscall"

func limitUnsent(string, string, syscall.RawConn) error { return nil }
