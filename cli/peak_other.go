//go:build !unix

package cli

import "os"

func peakMemory(*os.ProcessState) int64 { return 0 }
