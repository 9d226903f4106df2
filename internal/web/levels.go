package web

import (
	"cmp"
	"context"
	"fmt"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

const (
	packFile    = "pack"
	mostLevels  = 1000
	usualLevels = 10
)

// auditPack is audit --each.
func auditPack(ctx context.Context, r *request, with *means) (any, error) {
	spec, err := r.spec(with, false)
	if err != nil {
		return nil, err
	}
	if spec.Files == nil {
		spec.Files = map[string][]byte{}
	}
	spec.Files[packFile], spec.Derived = []byte(r.Pack), nil
	pack, err := catalog.Each(spec, r.Each)
	if err != nil {
		return nil, err
	}
	if len(pack.Levels) > mostLevels {
		return nil, fmt.Errorf("a pack can have at most %s here; the command takes more", phrase.Count(mostLevels, "level"))
	}
	table := packReply{Status: answer.Complete}
	err = answer.Each(ctx, answer.PackJob{
		Levels: pack.Levels,
		Ask: func(level int, s answer.Settings) (result answer.LevelResult, err error) {
			p, err := pack.Pose(level, func(spec *puzzle.Spec) { spec.Workers, spec.Memory = s.Workers, s.Loaded })
			if err == nil {
				result.Audit, err = answer.Audit(ctx, p, s)
			}
			return result, err
		},
		Give: func(level puzzle.Level, result answer.LevelResult) error {
			flag, value := pack.Setting(level)
			table.Levels = append(table.Levels, packRow{pack.Label(level), flag, value, replyOf(0, result.JSON()).Body})
			return nil
		},
		Progress: func(int) {},
	}, with.Settings)
	return table, err
}

func generate(ctx context.Context, r *request, with *means) (any, error) {
	order := answer.Order{Seed: r.Seed, Progress: func(int, uint64) {}}
	for _, typed := range r.Expect {
		expected, err := answer.ParseExpectation(typed)
		if err != nil {
			return nil, option.Errorf("{expect} %q: %w", typed, err)
		}
		order.Expected = append(order.Expected, expected)
	}
	loaded, q, err := r.load(with, false)
	if err != nil {
		return nil, err
	}
	q.Drafts = true
	p, err := loaded.Pose(q)
	if err != nil {
		return nil, err
	}
	s := with.Settings
	s.Limit = cmp.Or(int(r.Limit), usualLevels)
	return answer.Generate(ctx, p, s, order)
}
