"""Mistakes that the centroid exercises share."""

from grader.authoring import MistakeKind, Text

FARTHEST_CENTRE = MistakeKind(
    "farthest-centre",
    Text("Each point gets its farthest centroid", "每个点被分给了最远的质心"),
    Text(
        "The best centroid has the smallest distance. Check which extreme you pick.",
        "最合适的质心是距离最小的那个。请检查你取的是最大值还是最小值。",
    ),
)
WRONG_DISTANCE = MistakeKind(
    "wrong-distance",
    Text("The distance is not Euclidean", "用的不是欧氏距离"),
    Text(
        "Square each difference first, then add up over every feature. From (0, 0) to (3, -4) you should get 5.",
        "先把每个差值平方，再对所有特征求和。(0, 0) 到 (3, -4) 的距离应当是 5。",
    ),
)
WRONG_AVERAGE = MistakeKind(
    "wrong-average",
    Text("A centroid is not the mean of its points", "质心不是所属样本的均值"),
    Text(
        "A centroid is the sum of its own points divided by how many they are. For 0, 1 and 8 it is 3.",
        "质心等于它自己的样本之和除以这些样本的个数。0、1、8 的质心是 3。",
    ),
)
HARD_CODED_K = MistakeKind(
    "hard-coded-k",
    Text("It works for one number of clusters or classes only", "只对固定的簇数或类别数有效"),
    Text(
        "Look for a number, or a global, written where the count should come from the arguments.",
        "找找哪里写死了数字或者用了全局变量：这个数量应当由参数得到。",
    ),
)
HARD_CODED_FEATURES = MistakeKind(
    "hard-coded-features",
    Text("It works for one number of features only", "只对固定的特征数有效"),
    Text(
        "Data can have any number of columns. Look for a fixed width, or for columns picked one by one.",
        "数据可以有任意多列。找找哪里写死了列数，或者逐列取了固定的几列。",
    ),
)
LABEL_ORDER = MistakeKind(
    "label-order",
    Text("Centroids and labels are in different orders", "质心和标签的顺序对不上"),
    Text(
        "Row j of the centroids must belong to label j. If you sort or renumber one, do the same to the other.",
        "质心的第 j 行必须对应第 j 个标签。对其中一个排序或重新编号时，另一个也要跟着变。",
    ),
)
