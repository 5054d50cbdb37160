package cluster

// Source and Version are this program's.
var Source, Version = source, version

// SetVersion makes this process pass for another version.
func SetVersion(other string) { version = func() string { return other } }
