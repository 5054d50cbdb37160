package layered

// This file says how many islands a solve can hold, so that a game with more is refused early.

import (
	"math/rand/v2"

	"github.com/crab/crab/internal/base/limit"
	"github.com/crab/crab/internal/base/words"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/gamekit/adapter"
)

const (
	// islandBytes is less than any island takes, in memory or on disk.
	islandBytes = 3
	// If bridges lead back, each island has a cell in memory, and two numbers and a bit must make one key.
	cellBytes, maxNumbered = 4, 1 << 31
)

// storeShare is the part of some memory that is for pages and cells. The rest is for the game, and for garbage.
func storeShare(bytes int64) int64 { return bytes / 10 * 7 }

func roomFor(job *engine.Job) int64 {
	folder := workFolderOf(job)
	room := (job.Memory.Limit() + min(folder.free, folder.allowance)) / islandBytes
	if job.WorkDir == "" {
		// A game that can be shown to have so many has as a rule a hundred times more.
		const usualIslands = 500_000_000
		room = min(room, max(usualIslands, job.Memory.Limit()/8))
	}
	if showsBridgeBack(job) {
		room = min(room, numberedRoom(job))
	}
	return room
}

func numberedRoom(job *engine.Job) int64 {
	return min(storeShare(job.Memory.Limit())/cellBytes, maxNumbered)
}

// checkRoom fails once it is clear that a retrograde analysis is needed, and cannot be made.
func (s *solver) checkRoom() error {
	room := numberedRoom(s.job)
	switch {
	case !s.leadsBack || s.islands <= room:
		return nil
	case room < maxNumbered:
		return s.job.Memory.Exceeded()
	}
	return limit.Errorf("a game whose bridges do not all lead to the next layer can have %s islands at most",
		words.Number(room))
}

// showsBridgeBack reports whether seeded play reaches some position in two numbers of plies.
func showsBridgeBack(job *engine.Job) bool {
	defer adapter.Catch(new(error)) // a fault of the game's is for the solve to report
	plies := map[adapter.Position]int{}
	roots := someRoots(job)
	for _, root := range roots {
		plies[root] = 0
	}
	const games, maxMoves = 200, 20_000
	random := rand.New(rand.NewPCG(1, 2))
	for range games {
		for next, ply := roots, 1; len(next) > 0 && len(plies) < maxMoves; ply++ {
			_, next = job.Game.Expand(next[random.IntN(len(next))])
			for _, p := range next {
				if before, isSeen := plies[p]; isSeen && before != ply {
					return true
				}
				plies[p] = ply
			}
		}
	}
	return false
}

// someRoots lists about a thousand, spread over the first of them, for play to set out from.
func someRoots(job *engine.Job) (roots []adapter.Position) {
	const maxListed, first, stride = 100_000, 100, 101
	listed := 0
	for root := range engine.Roots(job.Game, job.Start) {
		if listed < first || listed%stride == 0 {
			roots = append(roots, root)
		}
		if listed++; listed == maxListed {
			break
		}
	}
	return roots
}
