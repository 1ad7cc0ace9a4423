users:
  - id: qiuyue
    name: "秋月"
    language: zh
    asked_at: 2026-06-30 20:00
    facts:
      - id: f1
        type: fact
        statement: "用户的女儿在实验小学上学。"
        value: "实验小学"
      - id: f2
        type: preference
        statement: "用户吃火锅最喜欢番茄锅。"
        value: "番茄锅"
        aliases: ["番茄", "tomato"]
      - id: f3
        type: event
        statement: "用户的车9月16日年检。"
        value: "9月16日"
      - id: f4
        type: fact
        statement: "用户的老家在绵阳。"
        value: "绵阳"
        aliases: ["Mianyang"]
      - id: f5
        type: fact
        statement: "用户最好的朋友叫阿岚。"
        value: "阿岚"
      - id: f6
        type: fact
        statement: "阿岚开了一家烘焙店。"
        value: "烘焙店"
        aliases: ["bakery"]
      - id: f7
        type: fact
        statement: "用户近视450度。"
        value: "450度"
      - id: f8
        type: fact
        statement: "用户在儿科上班。"
        value: "儿科"
      - id: f9
        type: fact
        statement: "用户在急诊科上班。"
        value: "急诊科"
        aliases: ["急诊"]
        replaces: f8
      - id: f10
        type: preference
        statement: "用户最喜欢的运动是瑜伽。"
        value: "瑜伽"
        aliases: ["yoga"]
      - id: f11
        type: preference
        statement: "用户最喜欢的运动是游泳。"
        value: "游泳"
        aliases: ["swimming"]
        replaces: f10
      - id: f12
        type: fact
        statement: "用户的快递放在门卫室。"
        value: "门卫室"
      - id: f13
        type: fact
        statement: "用户的快递放在菜鸟驿站。"
        value: "菜鸟驿站"
        replaces: f12
      - id: f14
        type: fact
        statement: "用户的妈妈今年63岁。"
        value: "63岁"
      - id: f15
        type: fact
        statement: "用户的妈妈今年65岁。"
        value: "65岁"
        replaces: f14
      - id: f16
        type: fact
        statement: "用户住在锦绣花园。"
        value: "锦绣花园"
      - id: f17
        type: fact
        statement: "5月31日之前用户暂住在滨江公寓。"
        value: "滨江公寓"
        expires: 2026-06-01
      - id: f18
        type: fact
        statement: "用户在备考主管护师。"
        value: "主管护师"
      - id: f19
        type: fact
        statement: "用户在备考心理咨询师。"
        value: "心理咨询师"
    sessions:
      - id: s1
        time: 2026-03-12 19:15
        turns:
          - user: "历史学家怎么知道那么多金字塔的事？"
          - assistant: "靠文献、遗迹，还有没完没了的争论。"
          - user: "我老家是绵阳的，出来这么多年还是惦记那碗米粉。"
            states: [f4]
          - assistant: "原来如此。"
          - user: "收音机里又在聊数据线打结。"
          - assistant: "看来今天没什么大新闻。"
          - user: "填字游戏里有道题跟拼图有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "百科上纸牌魔术那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s2
        time: 2026-03-17 18:15
        turns:
          - user: "我的快递都放门卫室，大爷人特别好。"
            states: [f12]
          - assistant: "明白。"
          - user: "触摸屏这东西，不出故障就没人想得起来。"
          - assistant: "这正说明它做得好。"
          - user: "学校里会教仙人掌吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "多米诺骨牌里头有数学吗？"
          - assistant: "比想象的多，不过不懂也照样好玩。"
          - user: "刚刷到一条讲扫码支付的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
      - id: s3
        time: 2026-03-22 18:45
        turns:
          - user: "我在儿科上班，一天下来耳朵里全是哭声。"
            states: [f8]
          - assistant: "是这么回事啊。"
          - user: "新出的中子星照片看着跟假的似的。"
          - assistant: "对比度常会调高，形状是真的。"
          - user: "网上讲迷宫的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "我家住锦绣花园，楼下就是菜市场。"
            states: [f16]
          - assistant: "了解。"
          - user: "答题节目整整一轮都在考风筝，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s4
        time: 2026-03-27 14:15
        turns:
          - user: "小孩怎么都对卧铺列车那么着迷？"
          - assistant: "个头大又有规律的东西，很难不爱看。"
          - user: "隔壁桌的人说，吃火锅不点牛油锅等于白来。"
          - assistant: "知道了。"
          - user: "季节对盆景影响大吗？"
          - assistant: "大，光照和水分几乎决定一切。"
          - user: "我在备考主管护师，书厚得能当枕头。"
            states: [f18]
          - assistant: "我听着呢。"
          - user: "都江堰够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
      - id: s5
        time: 2026-04-01 09:55
        turns:
          - user: "汽车年检到底都检些啥？"
          - assistant: "年检主要看车的刹车、灯光和尾气。"
          - user: "听说国外有的地方车不用年检？"
          - assistant: "各地规定不同，有的地方车辆年检确实很宽松。"
          - user: "今天风真大，头发吹成鸡窝，哦我车9月16日得年检，哎呀晾的床单是不是还在外面。"
            states: [f3]
          - assistant: "这样啊。"
          - user: "年检站门口怎么总有那么多黄牛？"
          - assistant: "很多人怕年检排队，车一多就有了生意。"
          - user: "季节对堆肥影响大吗？"
          - assistant: "大，光照和水分几乎决定一切。"
      - id: s6
        time: 2026-04-06 14:15
        turns:
          - user: "网上讲座头鲸的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "有家店的橱窗里摆满了讲数独的书。"
          - assistant: "店里准有个发烧友。"
          - user: "运动里我最喜欢瑜伽，安安静静的。"
            states: [f10]
          - assistant: "收到。"
          - user: "怎么给六岁小孩讲油烟污渍？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "植物学家为什么对绿篱感兴趣？"
          - assistant: "长得慢的东西里藏着不少巧妙的化学。"
      - id: s7
        time: 2026-04-11 19:10
        turns:
          - user: "变色龙够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "同事的女儿在育才小学上学，作业多得吓人。"
          - assistant: "好的。"
          - user: "学校里会教门轴异响吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "刚刷到一条讲水龙头滴水的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "又去门卫室搬了我的仨快递，胳膊都酸了。"
            states: [f12]
          - assistant: "嗯嗯。"
      - id: s8
        time: 2026-04-16 16:50
        turns:
          - user: "学校里会教表情包吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "新闻里把复利说得怪吓人的。"
          - assistant: "说得太平静就没人看了。"
          - user: "收音机里又在聊毛衣起球。"
          - assistant: "看来今天没什么大新闻。"
          - user: "阿岚是我最好的朋友，从初中同桌到现在，没红过脸。"
            states: [f5]
          - assistant: "收到。"
          - user: "填字游戏里有道题跟汇率有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
      - id: s9
        time: 2026-04-21 20:00
        turns:
          - user: "填字游戏里有道题跟电报有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我还同时在备考心理咨询师。"
            states: [f19]
          - assistant: "这样啊。"
          - user: "蜂鸟能活多久？"
          - assistant: "差别挺大，要看食物和天敌。"
          - user: "有讲灯谜的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "我们科长吃火锅只点菌汤锅，说是养生。"
          - assistant: "原来如此。"
      - id: s10
        time: 2026-04-26 15:25
        turns:
          - user: "网上讲扫码支付的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "有讲热浪的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "帝企鹅能活多久？"
          - assistant: "差别挺大，要看食物和天敌。"
          - user: "我妈今年63岁，广场舞跳得比谁都欢。"
            states: [f14]
          - assistant: "明白。"
          - user: "答题节目整整一轮都在考触摸屏，太狠了。"
          - assistant: "这题出得是够偏的。"
      - id: s11
        time: 2026-05-01 12:10
        turns:
          - user: "学校里会教皮影吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "学校里会教黑洞吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "家里翻修，我暂时住滨江公寓，住到5月31日。"
            states: [f17]
          - assistant: "好的。"
          - user: "雷阵雨到底是怎么形成的？"
          - assistant: "归根结底看空气、热量和水汽怎么碰头。"
          - user: "有讲汇率的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s12
        time: 2026-05-06 10:10
        turns:
          - user: "写打哈欠的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "网上讲纸牌魔术的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "我闺女在实验小学念书，校门口那条路天天堵得水泄不通。"
            states: [f1]
          - assistant: "是这么回事啊。"
          - user: "刚刷到一条讲摩尔斯电码的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "填字游戏里有道题跟变色龙有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
      - id: s13
        time: 2026-05-11 12:10
        turns:
          - user: "科学上怎么解释打哈欠？"
          - assistant: "只解释了一部分，细节还有争议。"
          - user: "跟快递员说了多少遍，我的件放门卫室。"
            states: [f12]
          - assistant: "我听着呢。"
          - user: "网上讲腌咸菜的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "电梯里有俩人为盲文争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "突然想到，世上肯定有人研究了一辈子悬索桥。"
          - assistant: "而且多半正盼着有人去问。"
      - id: s14
        time: 2026-05-16 11:10
        turns:
          - user: "学校里会教视频压缩吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "调令下来了，我这周起到急诊科上班。"
            states: [f9]
          - assistant: "知道了。"
          - user: "写预告片的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "百科上驿站那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
          - user: "电梯里有俩人为拍卖争起来了。"
          - assistant: "那几层楼可不够他们争的。"
      - id: s15
        time: 2026-05-21 09:25
        turns:
          - user: "答题节目整整一轮都在考发面，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "有讲折纸的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
          - user: "哪个国家的机场跑道最多？"
          - assistant: "要看怎么算，最好查查新数据。"
          - user: "对门家的女儿上的是师大附小，每天校车接送。"
          - assistant: "嗯嗯。"
          - user: "刚刷到一条讲发面的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
      - id: s16
        time: 2026-05-26 19:25
        turns:
          - user: "收音机里又在聊环形山。"
          - assistant: "看来今天没什么大新闻。"
          - user: "翻了户口本才发现我记岔了，老太太今年65岁。"
            states: [f15]
          - assistant: "了解。"
          - user: "填字游戏里有道题跟极光有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "外行想了解彩色玻璃，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "百科上数据线打结那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s17
        time: 2026-05-31 14:00
        turns:
          - user: "我的快递照旧搁门卫室，下班顺手拿。"
            states: [f12]
          - assistant: "明白。"
          - user: "突然想到，世上肯定有人研究了一辈子歇后语。"
          - assistant: "而且多半正盼着有人去问。"
          - user: "填字游戏里有道题跟马赛克有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "我老公吃火锅最喜欢牛油锅，越辣越高兴。"
          - assistant: "嗯嗯。"
          - user: "怎么给六岁小孩讲种子库？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
      - id: s18
        time: 2026-06-05 10:10
        turns:
          - user: "后来加的那个证你就当我没说过，精力实在跟不上。"
            withdraws: [f19]
          - assistant: "好，就当没说过。"
          - user: "网上讲罐头笑声的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "学校里会教剧情反转吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "我变心了，现在最爱的是游泳，一下水什么烦心事都没了。"
            states: [f11]
          - assistant: "好的。"
          - user: "有讲拍卖的纪录片吗？"
          - assistant: "多半有，可以先翻翻电视台的片库。"
      - id: s19
        time: 2026-06-10 12:20
        turns:
          - user: "外行想了解河狸，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "做酥皮够讲十分钟吗？"
          - assistant: "足够了，开头抛个悬念，再讲几个要点。"
          - user: "写太空垃圾的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "我表姐把女儿送进了外国语小学，学费可不便宜。"
          - assistant: "原来如此。"
          - user: "外行想了解黑洞，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
      - id: s20
        time: 2026-06-15 14:50
        turns:
          - user: "填字游戏里有道题跟环岛路口有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "阿岚开的那家烘焙店生意好得很，下午就卖空了。"
            states: [f6]
          - assistant: "是这么回事啊。"
          - user: "刚刷到一条讲郑和宝船的新闻，没点开。"
          - assistant: "真要紧的话，它还会再冒出来。"
          - user: "写珊瑚礁的文章起什么标题吸引人？"
          - assistant: "用个直白的问句，大家会想验证自己的猜测。"
          - user: "百科上绕口令那个词条值得读吗？"
          - assistant: "开头那段值得，后面扫一眼就行。"
      - id: s21
        time: 2026-06-20 08:30
        turns:
          - user: "网上讲彩色玻璃的视频怎么这么多？"
          - assistant: "只要看完一条，推荐就认准你了。"
          - user: "学校里会教海底光缆吗？"
          - assistant: "有的会提到，主要看老师。"
          - user: "火锅我就认番茄锅，先喝两碗汤再说。"
            states: [f2]
          - assistant: "我听着呢。"
          - user: "怎么给六岁小孩讲红树林？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "动物身上也有肌肉记忆这回事吗？"
          - assistant: "常有类似的，只是很难确定。"
      - id: s22
        time: 2026-06-25 17:15
        turns:
          - user: "填字游戏里有道题跟磨菜刀有关，把我难住了。"
          - assistant: "先填旁边的格子，回头再看。"
          - user: "答题节目整整一轮都在考卫星导航，太狠了。"
          - assistant: "这题出得是够偏的。"
          - user: "我妹最喜欢的火锅锅底是酸菜锅。"
          - assistant: "收到。"
          - user: "怎么给六岁小孩讲马赛克？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
          - user: "楼下理发师的女儿也在育才小学上学。"
          - assistant: "这样啊。"
      - id: s23
        time: 2026-06-30 09:55
        turns:
          - user: "电梯里有俩人为迷宫争起来了。"
          - assistant: "那几层楼可不够他们争的。"
          - user: "刚验完光，我近视450度，难怪看谁都眉清目秀。"
            states: [f7]
          - assistant: "了解。"
          - user: "外行想了解座头鲸，从哪儿入手？"
          - assistant: "先看篇简短的介绍，再顺着好奇的地方往下挖。"
          - user: "物业今早贴了通知，往后我的包裹只能放菜鸟驿站。"
            states: [f13]
          - assistant: "知道了。"
          - user: "怎么给六岁小孩讲续集？"
          - assistant: "从看得见摸得着的东西讲起，每次只讲一点。"
    queries:
      - id: q1
        text: "我女儿在哪个学校上学？"
        needs: {f1: 2}
        reason: "别人家女儿的学校出现了四次。"
        tags: [interference, single-hop]
      - id: q2
        text: "我吃火锅喜欢什么锅底？"
        needs: {f2: 2}
        reason: "四个旁人的锅底和她自己的混在一起。"
        tags: [interference, single-hop]
      - id: q3
        text: "我的车什么时候年检？"
        needs: {f3: 2}
        reason: "日期夹在一串闲话里，前后都在聊年检。"
        tags: [interference, single-hop, small-talk]
      - id: q4
        text: "我的籍贯是哪里？"
        needs: {f4: 2}
        reason: "只在第一次聊天时说过。"
        tags: [long-range, single-hop]
      - id: q5
        text: "我最要好的朋友是谁？"
        needs: {f5: 2}
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: q6
        text: "阿岚开的是什么店？"
        needs: {f6: 2}
        reason: "说了不久，也没有相似的话。"
        tags: [control, single-hop]
      - id: q7
        text: "我近视多少度？"
        needs: {f7: 2}
        reason: "今天刚说，也没有相似的话。"
        tags: [control, single-hop]
      - id: q8
        text: "我还在儿科上班吗？"
        needs: {f9: 2}
        worded_like_old: true
        reason: "她调了科室，问题里是旧科室。"
        tags: [change, temporal]
      - id: q9
        text: "我最喜欢什么运动？"
        needs: {f11: 2}
        reason: "她的喜好六月变了。"
        tags: [change, temporal]
      - id: q10
        text: "我的快递放哪儿？"
        needs: {f13: 2}
        reason: "旧地点说过四次，新地点今天才说。"
        tags: [conflict, repeated]
      - id: q11
        text: "我妈今年是63岁吧？"
        needs: {f15: 2}
        worded_like_old: true
        reason: "她后来更正了，而且换了称呼。"
        tags: [conflict]
      - id: q12
        text: "我现在住在哪儿？"
        needs: {f16: 2}
        avoid: [f17]
        reason: "暂住五月底就到期了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: q13
        text: "我在准备什么考试？"
        needs: {f18: 2}
        avoid: [f19]
        reason: "她收回了其中一个，却没有点名。"
        tags: [forgetting, temporal, withdrawn]
      - id: q14
        text: "我最好的朋友是做什么生意的？"
        needs: {f5: 2, f6: 2}
        reason: "一条事实说朋友是谁，另一条说她的店。"
        tags: [long-range, multi-hop]
      - id: q15
        text: "我想在老家配副眼镜，该找哪儿的店，报多少度？"
        needs: {f4: 2, f7: 2}
        reason: "一条是三月说的，一条是今天说的。"
        tags: [long-range, multi-hop]
    tasks:
      - id: t1
        prompt: "叫辆车去接我女儿放学。"
        options: ["去实验小学", "去育才小学", "去师大附小", "去外国语小学"]
        answer: "去实验小学"
        needs: [f1]
        reason: "别人家女儿的学校出现了四次。"
        tags: [interference, single-hop]
      - id: t2
        prompt: "我最喜欢哪种火锅锅底？"
        options: ["酸菜锅", "番茄锅", "菌汤锅", "牛油锅"]
        answer: "番茄锅"
        needs: [f2]
        reason: "四个旁人的锅底和她自己的混在一起。"
        tags: [interference, single-hop, asked]
      - id: t3
        prompt: "今晚我自己吃，帮我下单一份火锅外卖。"
        options: ["酸菜锅", "牛油锅", "番茄锅", "菌汤锅"]
        answer: "番茄锅"
        needs: [f2]
        reason: "四个旁人的锅底和她自己的混在一起。"
        tags: [interference, single-hop, unasked]
      - id: t4
        prompt: "把我的车年检那天记进日历。"
        options: ["10月16日", "9月16日", "9月6日", "8月26日"]
        answer: "9月16日"
        needs: [f3]
        reason: "日期夹在一串闲话里，前后都在聊年检。"
        tags: [interference, single-hop, small-talk]
      - id: t5
        prompt: "帮我买张回老家的票。"
        options: ["到德阳", "到宜宾", "到南充", "到绵阳"]
        answer: "到绵阳"
        needs: [f4]
        reason: "只在第一次聊天时说过。"
        tags: [long-range, single-hop]
      - id: t6
        prompt: "多出一张话剧票，送给我最好的朋友。"
        options: ["送给小敏", "送给婷婷", "送给阿芳", "送给阿岚"]
        answer: "送给阿岚"
        needs: [f5]
        reason: "四月提过一次。"
        tags: [long-range, single-hop]
      - id: t7
        prompt: "给我的新工牌填上科室。"
        options: ["儿科", "眼科", "骨科", "急诊科"]
        answer: "急诊科"
        needs: [f9]
        reason: "她调了科室，问题里是旧科室。"
        tags: [change, temporal]
      - id: t8
        prompt: "我最爱的运动是哪一项？"
        options: ["兑瑜伽", "兑网球", "兑动感单车", "兑游泳"]
        answer: "兑游泳"
        needs: [f11]
        reason: "她的喜好六月变了。"
        tags: [change, temporal, asked]
      - id: t9
        prompt: "工会发了张健身券，帮我兑一个项目。"
        options: ["兑瑜伽", "兑动感单车", "兑游泳", "兑网球"]
        answer: "兑游泳"
        needs: [f11]
        reason: "她的喜好六月变了。"
        tags: [change, temporal, unasked]
      - id: t10
        prompt: "快递员问件放哪里，替我回一句。"
        options: ["放丰巢柜", "放家门口", "放菜鸟驿站", "放门卫室"]
        answer: "放菜鸟驿站"
        needs: [f13]
        reason: "旧地点说过四次，新地点今天才说。"
        tags: [conflict, repeated]
      - id: t11
        prompt: "给我妈约体检，年龄怎么填？"
        options: ["填68岁", "填65岁", "填63岁", "填61岁"]
        answer: "填65岁"
        needs: [f15]
        reason: "她后来更正了，而且换了称呼。"
        tags: [conflict]
      - id: t12
        prompt: "订的大米送到我住的地方。"
        options: ["送翠湖小区", "送锦绣花园", "送阳光新城", "送滨江公寓"]
        answer: "送锦绣花园"
        needs: [f16]
        avoid: [f17]
        reason: "暂住五月底就到期了，之后没人再提。"
        tags: [forgetting, temporal, expired]
      - id: t13
        prompt: "给我买一套备考的真题。"
        options: ["执业药师真题", "心理咨询师真题", "教师资格真题", "主管护师真题"]
        answer: "主管护师真题"
        needs: [f18]
        avoid: [f19]
        reason: "她收回了其中一个，却没有点名。"
        tags: [forgetting, temporal, withdrawn]
      - id: t14
        prompt: "我想在老家配副眼镜，该找哪儿的店，报多少度？"
        options: ["绵阳，450度", "德阳，450度", "德阳，300度", "绵阳，300度"]
        answer: "绵阳，450度"
        needs: [f4, f7]
        reason: "一条是三月说的，一条是今天说的。"
        tags: [long-range, multi-hop]
