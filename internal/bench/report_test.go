package main

import (
	"testing"
	"time"
)

func TestStatistics(t *testing.T) {
	var descending samples
	for n := range 40 {
		descending = append(descending, time.Duration(40-n))
	}
	if median, p95 := descending.median(), descending.p95(); median != 20 || p95 != 38 {
		t.Errorf("of 1 to 40: median %d, p95 %d", median, p95)
	}
	if one := (samples{7}); one.median() != 7 || one.p95() != 7 {
		t.Errorf("of one sample: median %d, p95 %d", one.median(), one.p95())
	}
	if mean := (samples{10, 1000}).geometricMean(); mean != 100 {
		t.Errorf("geometric mean of 10 and 1000: %d", mean)
	}
}
