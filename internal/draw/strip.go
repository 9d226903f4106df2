package draw

import "github.com/fewest/fewest/internal/answer"

const mostFrames = 48

// A frame is the picture of one step.
type frame struct {
	step int
	label
}

// framesOf returns nil unless the path has small pictures that need more than a line.
func framesOf(path answer.Path) (frames []frame) {
	tallest := 0
	for _, step := range sample(len(path.Pictures), mostFrames) {
		l := pictureLabel(path.Pictures[step])
		if l == nil {
			return nil
		}
		frames, tallest = append(frames, frame{step, l}), max(tallest, len(l))
	}
	if tallest < 2 {
		return nil
	}
	return frames
}

// strip draws the frames in rows from top, no further than right, and returns where they end.
func (c *canvas) strip(path answer.Path, frames []frame, top, right float64) float64 {
	if frames == nil {
		return top
	}
	var width, height, pitch float64
	for _, f := range frames {
		w, h := boxSize(f.label)
		width, height = max(width, w), max(height, h)
		pitch = max(pitch, w+columnGap, textWidth(stepCaption(path, f.step))+columnGap)
	}
	at := point{margin, top + 30}
	for i, f := range frames {
		if i > 0 && at.x+pitch-columnGap > right {
			at = point{margin, at.y + height + 34}
		}
		c.text(at, pathInk, stepCaption(path, f.step))
		c.put("<g>%s", tooltip(path.States[f.step]))
		c.box(point{at.x + width/2, at.y + 13 + height/2}, width, height, marks{goal: f.step == len(path.Moves)}, f.label)
		c.put("</g>")
		at.x += pitch
	}
	return at.y + 13 + height
}
