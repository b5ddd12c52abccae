from numpy import *
import matplotlib.pyplot as plt

def pairwise_differences(点, 质心):
    点, 质心 = [asarray(a, float) for a in (点, 质心)]
    return -(质心[:, newaxis] - 点).transpose(1, 0, 2)

def pairwise_distances(点, 质心):
    print("形状", 点.shape, 质心.shape)
    return linalg.norm(pairwise_differences(点, 质心), axis=-1)

def nearest(点, 质心):
    return argmax(2 * 点 @ 质心.T - sum(质心 ** 2, axis=1), axis=1)

data = loadtxt("points.csv", delimiter=",")
plt.scatter(*data.T, c=nearest(data, data[:3]))
plt.show()
