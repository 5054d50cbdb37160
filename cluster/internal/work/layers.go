package work

// This file has the steps for a game with no index. They are the layered engine's, over the files of a store.

import (
	"encoding/json"

	"github.com/crab/crab/cluster/internal/blobstore"
	"github.com/crab/crab/internal/engine"
	"github.com/crab/crab/internal/engine/indexed"
	"github.com/crab/crab/internal/engine/layered"
)

// layerSteps implements [steps], and [layered.Files] for its own split.
type layerSteps struct {
	split *layered.Split
	// at is that of the task at hand.
	at site
}

func newLayerSteps(job *engine.Job) (s *layerSteps, err error) {
	s = new(layerSteps)
	s.split, err = layered.NewSplit(job, s, func(doing string) { s.at.tell(doing) })
	return s, err
}

func (s *layerSteps) digest(plan []byte) ([]byte, error) { return s.split.Digest(plan) }

func (s *layerSteps) forget() { s.split.Forget() }

func (s *layerSteps) plan(at site, step int) (engine.Outline, error) {
	s.at = at
	return s.split.Plan(at.config, step)
}

func (s *layerSteps) do(at site, step, task int) (int64, error) {
	s.at = at
	return s.split.Do(at.config, step, task)
}

func (s *layerSteps) assemble(at site, job *engine.Job, step int) (engine.Table, error) {
	s.at = at
	return s.split.Assemble(job, step)
}

// Write files each part as a tier.
func (s *layerSteps) Write(name string, note []byte, parts ...[][]byte) error {
	var blocks []blobstore.Block
	for part, list := range parts {
		for number, data := range list {
			blocks = append(blocks, blobstore.Block{Run: indexed.Run{Tier: part, Number: number}, Data: data})
		}
	}
	return blobstore.Write(s.at.ctx, s.at.folder, name, json.RawMessage(note), blocks)
}

func (s *layerSteps) Open(name string) (layered.File, error) {
	f, err := blobstore.Read[json.RawMessage](s.at.ctx, s.at.folder, name)
	return layerFile{s, name, f}, err
}

func (s *layerSteps) IsWhole(name string) (bool, error) {
	_, _, err := blobstore.ReadAll[json.RawMessage](s.at.ctx, s.at.folder, name)
	if blobstore.IsDamage(err) {
		return false, nil
	}
	return err == nil, err
}

// layerFile may outlive the task that opened it.
type layerFile struct {
	steps *layerSteps
	name  string
	file  *blobstore.File[json.RawMessage]
}

func (f layerFile) Note() []byte { return f.file.Note }

func (f layerFile) Blocks(part, from, to int) (list [][]byte, err error) {
	at, span := f.steps.at, indexed.Span{Tier: part, First: from, End: to}
	blocks, err := f.file.Within(at.ctx, span)
	if blobstore.IsDamage(err) { // its first bytes were read with the note, and may have been mended since
		if f.file, err = blobstore.Read[json.RawMessage](at.ctx, at.folder, f.name); err == nil {
			blocks, err = f.file.Within(at.ctx, span)
		}
	}
	for _, b := range blocks {
		list = append(list, b.Data)
	}
	return list, err
}
