# Stands in for a training script: gradient descent on (x - 3)^2.
BEGIN {
  for (step = 1; step <= 10; step++) {
    x -= lr * 2 * (x - 3)
    print "step=" step " loss=" (x - 3) * (x - 3)
  }
}
