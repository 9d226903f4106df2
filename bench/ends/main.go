// Ends opens a lock that is Reversible, with a wheel for each digit of the target.
//
//	ends TARGET auto|bidirectional
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/fewest/fewest"
)

func main() {
	wheels := len(os.Args[1])
	target, err := strconv.ParseUint(os.Args[1], 16, 64) // a nibble for each wheel
	if err != nil {
		log.Fatal(err)
	}
	lock := fewest.Space[uint64]{Reversible: true, Next: func(dst []uint64, s uint64) []uint64 {
		for i := 0; i < 4*wheels; i += 4 {
			digit, rest := s>>i&15, s&^(15<<i)
			dst = append(dst, rest|(digit+1)%10<<i, rest|(digit+9)%10<<i)
		}
		return dst
	}}
	result, err := lock.Solve(context.Background(), 0, fewest.To(target), &fewest.Options{Strategy: fewest.Strategy(os.Args[2])})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d %t\nseconds %f\n", result.Cost, result.Stats.Unconfirmed, result.Stats.Elapsed.Seconds())
}
