package draw

import (
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
)

const (
	// A longer solution shows this many of its steps, evenly spread.
	mostSolutionFrames = 1000
	solutionWidth      = 1000
	// A picture of up to this many columns and lines is drawn in a solution.
	largestFrame = 120
)

// solutionFrames labels the steps of a map's path, and notes any that are left out.
func solutionFrames(m *answer.Map) (frames []frame, notes []string) {
	path := pathOf(m)
	for _, step := range sample(len(path.States), mostSolutionFrames) {
		f := frame{step, labelOf(path.States[step], "")}
		if path.Pictures != nil {
			if picture := pictureWithin(path.Pictures[step], largestFrame, largestFrame); picture != nil {
				f.label = picture
			}
		}
		frames = append(frames, f)
	}
	if len(frames) < len(path.States) {
		notes = append(notes, phrase.Grouped(len(frames))+" of its states are shown.")
	}
	return frames, notes
}

// solutionSVG draws only the optimal path, as a strip of pictures.
func solutionSVG(m *answer.Map) (string, Form) {
	var body canvas
	frames, notes := solutionFrames(m)
	height := body.strip(pathOf(m), frames, -30, solutionWidth)
	return page(m, notes, nil, &body, height), BySteps
}

// solutionDOT describes only the optimal path.
func solutionDOT(m *answer.Map) (string, Form) {
	d, path := newDOT(), pathOf(m)
	d.put("rankdir=LR;")
	frames, notes := solutionFrames(m)
	for i, f := range frames {
		marked := marks{start: f.step == 0, onPath: true, goal: f.step == len(path.Moves)}
		if d.put("s%d [label=%s%s];", i, quoted(f.label...), marked.dot()); i > 0 {
			d.put("s%d -> s%d [label=%s, %s];", i-1, i, quoted(stepCaption(path, f.step)), dotPathStyle)
		}
	}
	return d.end(append(captionLines(m), notes...)), BySteps
}
