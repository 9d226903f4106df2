package prog

// An Image is linear code with the memory that it runs in. It takes a batch of keys, and writes a record for each result.
//
// The words at Next and Count say which keys to take, from Keys on. The code moves Next past those
// that it has done, and sets the word at End to where their records end. It stops early
// if the records would not fit, or if it has worked for long enough that its caller should look up.
type Image struct {
	*Func
	Data    []int64 // the constants that memory ends with; the rest need not be set
	Size    int64   // of memory, in bytes
	Keys    int64
	Records int64
}

// The addresses that a caller and the code share.
const (
	Next = 8 * iota
	Count
	End
	Member // which of a family of scripts the keys are for
	FirstFree
)

// MostKeys is the size of the largest batch.
const MostKeys = 256

// A record is these words, and then a key.
const (
	RecordFrom  = iota // the position of the state in the batch
	RecordCall         // which function, or move
	RecordValue        // a step's cost, a test's truth, or an estimate; or Bailed
	RecordKey
)

// Bailed is the value of a record that asks for the interpreter.
const Bailed = -1

// A Machine runs an image for one worker.
type Machine interface {
	Memory() []int64
	Run()
}
