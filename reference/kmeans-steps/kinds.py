"""The mistakes that only the K-Means steps have."""

from grader.authoring import MistakeKind, Text

REPEATED_ROW = MistakeKind(
    "repeated-row",
    Text("The same row can be picked twice", "同一行可能被选中两次"),
    Text(
        "Two equal centroids leave a cluster empty from the start. Draw without replacement.",
        "两个质心相同，就会有一个簇从一开始就是空的。请使用不放回抽样。",
    ),
)
CENTRES_NOT_UPDATED = MistakeKind(
    "centres-not-updated",
    Text("`update` returns the old centroids", "`update` 返回的还是原来的质心"),
    Text(
        "Follow each mean: it must be stored in the array that you return. Setting a loop's variable changes no array.",
        "看看每个均值去了哪里：它必须存进你返回的那个数组。给循环变量赋值并不会改变数组。",
    ),
)
IGNORES_LABELS = MistakeKind(
    "ignores-labels",
    Text("`update` assigns the points again", "`update` 把点重新分配了一遍"),
    Text(
        "The clusters are given by `labels`, whichever centroid is nearest.", "簇由 `labels` 决定，与哪个质心最近无关。"
    ),
)
_KEEP = Text(
    "`update` is given the old centroids for this case: a cluster with no points keeps its row.",
    "`update` 之所以接收原来的质心，就是为了这种情况：没有样本的簇保持它那一行不变。",
)
EMPTY_CLUSTER_NAN = MistakeKind(
    "empty-cluster-nan", Text("The mean of an empty cluster is 0/0, or NaN", "空簇的均值是 0/0，也就是 NaN"), _KEEP
)
EMPTY_CLUSTER_ORIGIN = MistakeKind(
    "empty-cluster-origin", Text("An empty cluster's centroid becomes zeros", "空簇的质心变成了全 0"), _KEEP
)
EMPTY_CLUSTER_MOVED = MistakeKind(
    "empty-cluster-moved", Text("An empty cluster gets a new centroid", "空簇被换上了新的质心"), _KEEP
)
EMPTY_CLUSTER_CRASH = MistakeKind(
    "empty-cluster-crash",
    Text("An empty cluster is dropped, or breaks the code", "空簇被丢掉了，或者让代码出了错"),
    _KEEP,
)
INVERTED_TEST = MistakeKind(
    "inverted-test",
    Text("True and False are the wrong way round", "True 和 False 反了"),
    Text("Converged means that the centroids have stopped moving.", "收敛的意思是质心不再移动。"),
)
SIGNED_SHIFT = MistakeKind(
    "signed-shift",
    Text("A move in one direction counts as no move", "朝某个方向的移动被当成了没有移动"),
    Text(
        "A change of -5 is below any tolerance, and +5 and -5 add up to 0. Compare the size of each change.",
        "变化量 -5 比任何容差都小，+5 和 -5 相加又等于 0。应当比较每个变化量的大小。",
    ),
)
PARTIAL_TEST = MistakeKind(
    "partial-test",
    Text("It stops while some centroids still move", "还有质心在移动，就判定为收敛"),
    Text(
        "Every coordinate of every centroid must be at rest. Look at any and all, or at a `return` inside a loop.",
        "每个质心的每个坐标都必须不再变化。请检查 any 和 all，或者写在循环里面的 `return`。",
    ),
)
LOOSE_TOLERANCE = MistakeKind(
    "loose-tolerance",
    Text("A small move counts as no move", "较小的移动被当成了没有移动"),
    Text(
        "A move of more than 0.01 by one centroid must count. Squaring it, or averaging it with zeros, shrinks it.",
        "只要有一个质心移动超过 0.01，就不算收敛。把位移平方，或者和许多 0 一起求平均，都会让它变小。",
    ),
)
